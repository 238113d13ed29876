// Which values are certainly the same in all lanes of a warp, on any target and for any block shape. Each answer looks
// at a bounded number of instructions, and is "no" if those do not settle it.
#pragma once

#include <llvm/Analysis/LoopInfo.h>

namespace heddle::compiler {

/// Whether the value is the same for all threads of a block, and at all times: it comes from constants, the kernel's
/// arguments and the block's place in the grid.
bool is_block_invariant(const llvm::Value& value);

/// Whether the lanes that reach the end of `block` together all go the same way. Their condition may also use votes,
/// broadcasts, and the counters of the loops around it.
bool branches_together(const llvm::BasicBlock& block, const llvm::LoopInfo& loops);

/// Whether it is a kernel's argument, or is read from one that the kernel does not change.
bool is_kernel_argument(const llvm::Value& value);

}  // namespace heddle::compiler
