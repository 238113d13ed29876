#pragma once

#include <llvm/IR/Function.h>

#include "abi/compile_request.h"

namespace heddle::compiler::cpu {

/// Takes a kernel from link_kernel to a shared object. It consumes the kernel's module.
CompiledKernel generate(llvm::Function& kernel, const CompileOptions& options);

}  // namespace heddle::compiler::cpu
