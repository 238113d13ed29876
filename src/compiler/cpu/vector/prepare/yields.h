// Keeps a spin loop in vector code from starving the threads that it waits for.
#pragma once

#include <llvm/IR/Function.h>

namespace heddle::compiler::cpu {

/// A marker that suspends the chunk, so that the block's other chunks and then other blocks can run. It waits for no
/// thread.
inline constexpr llvm::StringLiteral kYield = "heddle.yield";
/// The service that lets other blocks run.
inline constexpr llvm::StringLiteral kPoll = "heddle_cpu_poll";
/// A marker at the end of a basic block. If any lanes are held back there, the chunk continues as fibers
/// (widen/fallback.h).
inline constexpr llvm::StringLiteral kFallBack = "heddle.fall_back";

/// Makes each loop that may wait (analysis/waits.h) let other threads run every few iterations. A loop that may wait
/// for a lane of its own warp also falls back to fibers once it has spun for long. Needs normalize_control_flow.
void insert_yields(llvm::Function& thread);

}  // namespace heddle::compiler::cpu
