// The first step of a compilation: gathering one kernel into a module of its own.
#pragma once

#include <llvm/IR/Module.h>

#include <memory>

#include "abi/compile_request.h"
#include "compiler/link/program.h"

namespace heddle::compiler {

/// Returns one module with the kernel that `options` names, and all that it reaches in the program. The options are
/// recorded in the kernel's attributes.
std::unique_ptr<llvm::Module> link_kernel(Program& program, const CompileOptions& options, llvm::LLVMContext& context);

}  // namespace heddle::compiler
