// Conservative tests for values that are the same in all lanes of a warp, on any target and for any block shape. Each
// test looks at a bounded number of instructions, and answers false if those are not enough for a proof.
#pragma once

#include <llvm/Analysis/LoopInfo.h>

namespace heddle::compiler {

/// Whether the value is the same for all threads of a block, and at all times: it comes from constants, the kernel's
/// arguments and the block's place in the grid.
bool is_block_invariant(const llvm::Value& value);

/// Whether the lanes that reach the end of `block` together all take the same successor. Besides block-invariant
/// values, the condition may use ballots, broadcasts, and the counters of the enclosing loops.
bool branches_together(const llvm::BasicBlock& block, const llvm::LoopInfo& loops);

/// Whether `value` is an argument of the kernel, or is loaded from a struct argument that the kernel never writes.
bool is_kernel_argument(const llvm::Value& value);

}  // namespace heddle::compiler
