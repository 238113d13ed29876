#pragma once

#include <llvm/IR/Module.h>

#include <memory>

#include "abi/compile_request.h"

namespace heddle::compiler {

/// One module with the request's kernel and all that it reaches, in the request's modules and then in the target's
/// device library. Every call in it is direct, every function but the kernel is internal, and nothing is undefined but
/// what the target resolves. Nothing is inlined or optimised yet.
std::unique_ptr<llvm::Module> link_kernel(const CompileRequest& request, llvm::LLVMContext& context);

}  // namespace heddle::compiler
