#pragma once

#include <llvm/IR/IRBuilder.h>

#include "abi/compile_request.h"

namespace heddle::compiler::cpu {

/// Stands for the launch's packed arguments until bind_context. As a constant global, LLVM knows all about it.
inline constexpr llvm::StringLiteral kArguments = "heddle.arguments";

/// Wraps the kernel in a function without parameters that does one thread's work, and returns that. On the way it
/// folds in what `options` fix, moves __shared__ variables to address space 0, and tells LLVM how little the
/// primitives do. Shuffles then have sources below the warp size.
llvm::Function& make_thread_function(llvm::Function& kernel, const CompileOptions& options);

/// Folds in the block's shape, which make_thread_function leaves out of code that must round alike for every shape.
void bind_block_shape(llvm::Module& module, const CompileOptions& options);

/// Calls one of the primitives that tell a thread where it is, which never has an effect.
llvm::CallInst* call_position(llvm::IRBuilderBase& builder, llvm::StringRef name, llvm::Type* type);

}  // namespace heddle::compiler::cpu
