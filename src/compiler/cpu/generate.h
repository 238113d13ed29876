#pragma once

#include <llvm/IR/Function.h>

#include "abi/compile_request.h"

namespace heddle::compiler::cpu {

enum class Output { shared_object, assembly };

/// Takes a kernel from link_kernel to machine code. It consumes the kernel's module.
CompiledKernel generate(llvm::Function& kernel, const CompileOptions& options, Output output = Output::shared_object);

}  // namespace heddle::compiler::cpu
