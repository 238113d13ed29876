// The order of basic blocks that the lockstep schedulers and the vectoriser share.
#pragma once

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

#include <vector>

namespace heddle::compiler {

/// The order in which a warp in lockstep visits a function's basic blocks. Every edge but a back edge goes forward. A
/// loop's blocks are consecutive, and within a loop so are the blocks that any one block dominates.
///
///     while (A) { if (B) C; else D; E; } F;   // A, B, then C and D in either order, then E, F
///
/// Needs normalize_control_flow.
class BlockOrder {
 public:
  explicit BlockOrder(llvm::Function& function);

  const std::vector<llvm::BasicBlock*>& blocks() const { return blocks_; }
  unsigned index(const llvm::BasicBlock* block) const { return indices_.at(block); }
  unsigned last_index(const llvm::Loop* loop) const { return index(loop->getHeader()) + loop->getNumBlocks() - 1; }
  llvm::BasicBlock* dominator(const llvm::BasicBlock* block) const;
  const llvm::LoopInfo& loops() const { return loops_; }

 private:
  llvm::DominatorTree dominators_;
  llvm::LoopInfo loops_;
  std::vector<llvm::BasicBlock*> blocks_;
  llvm::DenseMap<const llvm::BasicBlock*, unsigned> indices_;
};

}  // namespace heddle::compiler
