// Generates x86-64 code from a finished module, and links it in this process with lld.
#pragma once

#include <llvm/IR/Module.h>

#include <string>

#include "compiler/cpu/target/machine.h"

namespace heddle::compiler::cpu {

std::string emit_assembly(llvm::Module& module, const Machine& machine);

/// Generates code, and links it against libheddle's services and the system's libraries.
std::string emit_shared_object(llvm::Module& module, const Machine& machine);

}  // namespace heddle::compiler::cpu
