// The names of the primitives in include/heddle/primitives.h, and tests for each kind of primitive.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace heddle::compiler {

// These take the suffix x, y or z.
inline constexpr llvm::StringLiteral kThreadId = "__heddle_thread_id_";
inline constexpr llvm::StringLiteral kBlockId = "__heddle_block_id_";
inline constexpr llvm::StringLiteral kBlockSize = "__heddle_block_size_";
inline constexpr llvm::StringLiteral kGridSize = "__heddle_grid_size_";
inline constexpr llvm::StringLiteral kGlobalOffset = "__heddle_global_offset_";

inline constexpr llvm::StringLiteral kGridState = "__heddle_grid_state";  // Only the device library calls it.
inline constexpr llvm::StringLiteral kWarpSize = "__heddle_warp_size";
inline constexpr llvm::StringLiteral kLaneId = "__heddle_lane_id";
inline constexpr llvm::StringLiteral kBarrier = "__heddle_barrier";
inline constexpr llvm::StringLiteral kBarrierCount = "__heddle_barrier_count";
inline constexpr llvm::StringLiteral kShuffle = "__heddle_shuffle";
inline constexpr llvm::StringLiteral kBallot = "__heddle_ballot";
inline constexpr llvm::StringLiteral kWarpBarrier = "__heddle_warp_barrier";
inline constexpr llvm::StringLiteral kFence = "__heddle_fence";

// These take a type as their suffix.
inline constexpr llvm::StringLiteral kAtomic = "__heddle_atomic_";
inline constexpr llvm::StringLiteral kCompareSwap = "__heddle_compare_swap_";

inline std::string along(llvm::StringRef primitive, unsigned axis) { return primitive.str() + "xyz"[axis]; }

inline bool is_barrier(llvm::StringRef name) { return name == kBarrier || name == kBarrierCount; }
inline bool is_warp_operation(llvm::StringRef name) {
  return name == kShuffle || name == kBallot || name == kWarpBarrier;
}

/// Whether the primitive only reads an id, a size or another value that is fixed for the thread.
inline bool is_position(llvm::StringRef name) {
  const llvm::StringRef stem = name.drop_back(name.empty() ? 0 : 1);
  return stem == kThreadId || stem == kBlockId || stem == kBlockSize || stem == kGridSize || stem == kGlobalOffset ||
         name == kGridState || name == kWarpSize || name == kLaneId;
}

inline bool is_primitive(llvm::StringRef name) {
  return is_position(name) || is_barrier(name) || is_warp_operation(name) || name == kFence ||
         name.starts_with(kAtomic) || name.starts_with(kCompareSwap);
}

}  // namespace heddle::compiler
