#include "compiler/analysis/block_order.h"

#include <llvm/ADT/PostOrderIterator.h>

namespace heddle::compiler {
using namespace llvm;

BlockOrder::BlockOrder(Function& function) : dominators_(function), loops_(dominators_) {
  // The order is a preorder walk of the dominator tree, with one change: a block that a loop exits to is listed under
  // that loop's header, so that it comes after the whole loop.
  DenseMap<BasicBlock*, std::vector<BasicBlock*>> children;
  DenseMap<BasicBlock*, std::vector<BasicBlock*>> after_loop;
  const ReversePostOrderTraversal<Function*> forward(&function);
  for (BasicBlock* block : drop_begin(forward)) {
    BasicBlock* parent = dominator(block);
    const Loop* left = nullptr;
    for (const Loop* loop = loops_.getLoopFor(parent); loop != nullptr && !loop->contains(block);
         loop = loop->getParentLoop()) {
      left = loop;
    }
    (left != nullptr ? after_loop[left->getHeader()] : children[parent]).push_back(block);
  }
  std::vector<BasicBlock*> pending{&function.getEntryBlock()};
  while (!pending.empty()) {
    BasicBlock* block = pending.back();
    pending.pop_back();
    indices_[block] = blocks_.size();
    blocks_.push_back(block);
    append_range(pending, reverse(after_loop[block]));
    append_range(pending, reverse(children[block]));
  }
}

BasicBlock* BlockOrder::dominator(const BasicBlock* block) const {
  const DomTreeNode* parent = dominators_.getNode(block)->getIDom();
  return parent != nullptr ? parent->getBlock() : nullptr;
}

}  // namespace heddle::compiler
