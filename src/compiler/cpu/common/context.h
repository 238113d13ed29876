// Connects a kernel to the context structs of abi/cpu_kernel.h. This happens late, because until then ids and sizes are
// pure calls and memory is global variables, which LLVM and the vectoriser understand better than loads.
#pragma once

#include <llvm/IR/Function.h>

#include "abi/compile_request.h"

namespace heddle::compiler::cpu {

/// A global that stands for the block's scratch memory until bind_context.
inline constexpr llvm::StringLiteral kScratch = "heddle.scratch";

/// A `ptr ()` function that stands for the address of the BlockContext. Every function but the entry point gets that
/// address as its last parameter.
inline constexpr llvm::StringLiteral kBlockContext = "heddle.block_context";

/// Adds parameters for the thread's ids and the BlockContext to each function that `thread` still calls. Afterwards
/// only `thread` calls the id primitives, so vector code can call the other functions one lane at a time.
void pass_position_to_callees(llvm::Function& thread);

/// Makes `body` the entry point: it runs a block in vector mode, and a thread in scalar mode. This lays out shared
/// memory, turns ids, sizes and variables into loads from the context, and records what the runtime needs in
/// `compiled`.
void bind_context(llvm::Function& body, CpuMode mode, CompiledKernel& compiled);

}  // namespace heddle::compiler::cpu
