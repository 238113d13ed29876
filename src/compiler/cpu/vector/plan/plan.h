// Plans the shape of a kernel's vector code.
#pragma once

#include <llvm/IR/Function.h>

#include "abi/compile_request.h"
#include "compiler/cpu/target/machine.h"

namespace heddle::compiler::cpu {

/// Chooses the width of the registers and the layout of a chunk, and records both on the function.
/// Needs normalize_control_flow.
void plan_layout(llvm::Function& thread, const CompileOptions& options, const Machine& machine);

}  // namespace heddle::compiler::cpu
