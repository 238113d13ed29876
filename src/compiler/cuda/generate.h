#pragma once

#include <llvm/IR/Function.h>

#include "abi/compile_request.h"

namespace heddle::compiler::cuda {

/// Takes a kernel from link_kernel to PTX, as abi/cuda_kernel.h describes it. It consumes the kernel's module.
CompiledKernel generate(llvm::Function& kernel, const CompileOptions& options);

}  // namespace heddle::compiler::cuda
