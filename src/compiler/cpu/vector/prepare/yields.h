#pragma once

#include <llvm/IR/Function.h>

namespace heddle::compiler::cpu {

/// A marker: suspends the chunk so that the others can run, without waiting for them, and then lets other blocks run.
inline constexpr llvm::StringLiteral kYield = "heddle.yield";
/// The service that lets other blocks run.
inline constexpr llvm::StringLiteral kPoll = "heddle_cpu_poll";
/// A marker that ends a block: if any lanes are held back, the chunk goes on as fibers (widen/fallback.h).
inline constexpr llvm::StringLiteral kFallBack = "heddle.fall_back";

/// Makes each loop that may wait let others run every few iterations. One that may wait for a lane of its own warp also
/// falls back when it has spun for long. Needs normalize_control_flow.
void insert_yields(llvm::Function& thread);

}  // namespace heddle::compiler::cpu
