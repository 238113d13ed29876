#include "compiler/input/hip/cleanups.h"

#include <llvm/IR/IntrinsicInst.h>

#include "compiler/ir/helpers.h"

namespace heddle::compiler {
using namespace llvm;

namespace {

/// Whether this is clang's hidden variable that selects where a cleanup goes next. Unlike a source variable, it has no
/// lifetime markers.
bool holds_destination(const AllocaInst& variable) {
  return all_of(variable.users(), [](const User* user) {
    if (const auto* store = dyn_cast<StoreInst>(user)) return isa<ConstantInt>(store->getValueOperand());
    return isa<LoadInst>(user) && user->hasOneUse() && isa<SwitchInst>(user->user_back());
  });
}

/// If `block` is a cleanup that only ends lifetimes, returns where it goes after `store` has chosen the destination.
/// Otherwise null.
BasicBlock* way_out(BasicBlock& block, StoreInst& store) {
  const auto rest = find_if_not(block, IsaPred<LifetimeIntrinsic>);
  if (rest == block.begin()) return nullptr;
  if (isa<BranchInst>(*rest)) return block.getSingleSuccessor();
  auto* choice = dyn_cast<SwitchInst>(block.getTerminator());
  if (choice == nullptr || choice->getCondition() != &*rest || rest->getNextNode() != choice ||
      getLoadStorePointerOperand(&*rest) != store.getPointerOperand())
    return nullptr;
  return choice->findCaseValue(cast<ConstantInt>(store.getValueOperand()))->getCaseSuccessor();
}

void bypass(StoreInst& store) {
  auto* jump = dyn_cast<BranchInst>(store.getNextNode());
  if (jump == nullptr || jump->isConditional()) return;
  SmallPtrSet<const BasicBlock*, 4> passed;
  while (passed.insert(jump->getSuccessor(0)).second) {
    BasicBlock& cleanup = *jump->getSuccessor(0);
    BasicBlock* next = way_out(cleanup, store);
    if (next == nullptr || isa<PHINode>(next->front())) return;
    for (const Instruction& end : make_filter_range(cleanup, IsaPred<LifetimeIntrinsic>))
      end.clone()->insertBefore(jump->getIterator());
    jump->setSuccessor(0, next);
  }
}

}  // namespace

void bypass_cleanups(Module& module) {
  for (AllocaInst* variable : instructions_of<AllocaInst>(module)) {
    if (!holds_destination(*variable)) continue;
    for (User* user : variable->users()) {
      if (auto* store = dyn_cast<StoreInst>(user)) bypass(*store);
    }
  }
}

}  // namespace heddle::compiler
