#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler::cuda {

/// Turns each kOrderLanes into a warp barrier, whose mask converge_warp_operations works out later.
///
/// A barrier also keeps later loads from global memory from starting early, which can double the time that a tile takes
/// to load. So a mild conflict (analysis/lockstep.h) gets none where the lanes are still together. Its writes become
/// volatile, and the marker becomes an empty statement that LLVM may not copy into the two sides of a branch.
/// A GPU brings lanes together again after a branch, unless they loop or sleep in it.
void lower_lane_order(llvm::Module& module);

}  // namespace heddle::compiler::cuda
