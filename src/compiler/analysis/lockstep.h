// Finds the code that relies on how a GPU schedules its threads.
#pragma once

#include <llvm/Analysis/LoopInfo.h>

namespace heddle::compiler {

/// Whether the loop may be waiting: it holds a fence, or branches on a volatile or atomic read or a CPU's clock.
bool may_spin(const llvm::Loop& loop);

/// Whether it may be waiting for a lane of its own warp. One with a block's barrier cannot be, nor can the retry of a
/// lock-free update.
bool may_wait_for_lane(const llvm::Loop& loop);

/// Whether it retries the same exchange on the same address until that succeeds. In lockstep, the lane that takes
/// such a lock would wait for the others to take it too.
bool acquires_lock(const llvm::Loop& loop);

/// Whether it has warp operations, volatile accesses or loops that may spin.
bool needs_lockstep(llvm::Function& function);

bool has_barrier(llvm::Function& function);

}  // namespace heddle::compiler
