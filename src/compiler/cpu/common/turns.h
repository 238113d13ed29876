// Tolerates a common race between warps, which real GPUs nearly always win.
#pragma once

#include <llvm/IR/Function.h>

namespace heddle::compiler::cpu {

/// Inserts kGiveWay before a warp overwrites shared memory that it has read since the last barrier, if a shuffle or a
/// ballot came after that read.
///
/// A block-wide reduction by shuffles often reuses its buffer with no barrier after the reads. A GPU's warps leave a
/// barrier together, so all have read before any writes. On a CPU the first warp would reach the write before the
/// second had started. Giving way lets the other warps catch up, and unlike a barrier it need not be reached by all of
/// them.
void give_way_before_reuse(llvm::Function& thread);

}  // namespace heddle::compiler::cpu
