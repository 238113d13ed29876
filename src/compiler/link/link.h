#pragma once

#include <llvm/IR/Module.h>

#include <memory>

#include "abi/compile_request.h"
#include "compiler/link/program.h"

namespace heddle::compiler {

/// One module with the options' kernel and all that it reaches, in the program and then in the target's
/// device library. Every call in it is direct, every function but the kernel is internal, and nothing is undefined but
/// what the target resolves. Nothing is inlined or optimised yet.
std::unique_ptr<llvm::Module> link_kernel(Program& program, const CompileOptions& options, llvm::LLVMContext& context);

}  // namespace heddle::compiler
