// The way out of a deadlock in vector code: a stuck warp switches to fibers.
#pragma once

#include <llvm/ADT/MapVector.h>

#include "compiler/cpu/vector/widen/lanes.h"

namespace heddle::compiler::cpu {

/// Lets a chunk that is stuck in a waiting loop continue as fibers, whose lanes can overtake each other.
///
/// Vector code holds back the lanes that have left a loop until all have left, so it hangs if the others are waiting
/// for a held lane. At that moment each lane is about to enter some basic block, called its resume point. The chunk
/// saves each lane's resume point and live values in its frame, and hands over to a scalar copy of the thread function
/// that can start at any resume point. Until then, vector code pays only for keeping a mask of the lanes at each point.
class Fallback {
 public:
  /// Adds the scalar copy to the module, if `thread` has a kFallBack.
  Fallback(llvm::Function& thread, llvm::Function& chunk, const BlockOrder& order, const Layout& layout);

  bool is_resume_point(const llvm::BasicBlock* block) const { return points_.contains(block); }

  /// A callback that returns the mask of the lanes waiting to enter a resume point, and defines that block's phis for
  /// them.
  using Arrivals = llvm::function_ref<llvm::Value*(llvm::BasicBlock& point)>;

  /// Emits the code for the kFallBack that ends `block`. The block's lanes must already be recorded as going to its
  /// successor.
  void emit(const llvm::BasicBlock& block, Lanes& lanes, Arrivals arrivals) const;

 private:
  struct Point {
    uint32_t number = 0;  // From 1. A lane that has returned has 0.
    std::vector<llvm::Instruction*> live;
  };

  void find_live_values(llvm::Function& thread);
  void reserve_slots(llvm::Function& chunk);
  void build_continuation(llvm::Function& thread);
  void emit_turns(Lanes& lanes) const;

  Layout layout_;
  llvm::DenseMap<const llvm::BasicBlock*, std::vector<llvm::BasicBlock*>> points_by_marker_;
  llvm::MapVector<const llvm::BasicBlock*, Point> points_;
  uint64_t numbers_offset_ = 0;
  /// For each live value, the frame offset of each leaf's vector.
  llvm::MapVector<llvm::Instruction*, llvm::SmallVector<uint64_t, 1>> offsets_;
  llvm::Function* continuation_ = nullptr;
};

}  // namespace heddle::compiler::cpu
