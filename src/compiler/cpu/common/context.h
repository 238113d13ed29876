// Connects a kernel to the structs of abi/cpu_kernel.h. This comes last, because until then positions are pure calls
// and memory is global variables, which LLVM and the vectoriser understand better than loads.
#pragma once

#include <llvm/IR/Function.h>

#include "abi/compile_request.h"

namespace heddle::compiler::cpu {

/// Stands for the block's scratch memory until bind_context.
inline constexpr llvm::StringLiteral kScratch = "heddle.scratch";

/// `ptr ()`: the BlockContext. Any function but the entry point gets it as its last parameter.
inline constexpr llvm::StringLiteral kBlockContext = "heddle.block_context";

/// Gives each function that `thread` still calls parameters for the block and for the thread's ids.
/// Afterwards only `thread` asks for those ids, so a vector of threads can call the others one lane at a time.
void pass_position_to_callees(llvm::Function& thread);

/// Makes `body`, which runs a block in vector mode and a thread in scalar mode, the entry point. Lays out shared
/// memory, resolves all positions and variables, and records both in `compiled`.
void bind_context(llvm::Function& body, CpuMode mode, CompiledKernel& compiled);

}  // namespace heddle::compiler::cpu
