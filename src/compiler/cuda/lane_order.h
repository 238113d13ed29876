// Lowers the markers of order_lanes for an NVIDIA GPU.
#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler::cuda {

/// Turns each kOrderLanes into a warp barrier, whose mask converge_warp_operations works out later.
///
/// A warp barrier also keeps later loads from global memory from starting early, which can double the time that a tile
/// takes to load. So a mild conflict (analysis/lockstep.h) gets no barrier where the lanes are still together. Its
/// writes become volatile instead, and the marker becomes an empty asm statement that LLVM may not copy into the two
/// sides of a branch. This relies on the GPU reconverging lanes after a branch, which it does unless they loop or sleep
/// in it.
void lower_lane_order(llvm::Module& module);

}  // namespace heddle::compiler::cuda
