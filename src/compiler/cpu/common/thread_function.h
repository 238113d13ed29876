// The first step towards CPU code: from a GPU kernel to a plain function that runs one thread.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include "abi/compile_request.h"

namespace heddle::compiler::cpu {

/// A constant global that stands for the launch's packed arguments until bind_context. LLVM then knows that loads from
/// it are safe and invariant.
inline constexpr llvm::StringLiteral kArguments = "heddle.arguments";

/// Replaces the kernel by a function without parameters that does one thread's work, and returns that function. It also
/// folds in the sizes that `options` fix, moves __shared__ variables to address space 0, and gives the primitives
/// attributes that let LLVM optimise around them. Afterwards a shuffle's source lane is below the warp size.
llvm::Function& make_thread_function(llvm::Function& kernel, const CompileOptions& options);

/// Folds in the block's shape, which make_thread_function leaves out if CpuOptions::rounds_alike is set.
void bind_block_shape(llvm::Module& module, const CompileOptions& options);

/// Calls a function that only tells a thread where it is, such as its id, and declares that function pure.
llvm::CallInst* call_position(llvm::IRBuilderBase& builder, llvm::StringRef name, llvm::Type* type);

}  // namespace heddle::compiler::cpu
