#include "compiler/cuda/lane_order.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsNVPTX.h>

#include "compiler/analysis/uniformity.h"
#include "compiler/cuda/small_copies.h"
#include "compiler/ir/execution.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"
#include "compiler/transforms/order_lanes.h"

namespace heddle::compiler::cuda {
using namespace llvm;

namespace {

/// Whether the instruction sleeps or calls a function. A GPU then lets the warp's other lanes run ahead, as it does in
/// a loop that might wait.
bool may_fall_behind(const Instruction& instruction) {
  const auto* call = dyn_cast<CallInst>(&instruction);
  if (call == nullptr || is_primitive(callee_name(*call)) || callee_name(*call) == kOrderLanes) return false;
  return call->getIntrinsicID() == Intrinsic::nvvm_nanosleep || (!isa<IntrinsicInst>(call) && !call->isInlineAsm());
}

bool may_fall_behind(const Loop& loop, const LoopInfo& loops) {
  return any_of(loop.blocks(), [&](const BasicBlock* block) {
    return (loop.isLoopExiting(block) && !branches_together(*block, loops)) ||
           any_of(*block, [](const Instruction& access) { return access.isVolatile() || access.isAtomic(); });
  });
}

bool is_real_meeting(const Instruction& instruction) {
  const StringRef name = callee_name(instruction);
  if (name != kOrderLanes) return is_warp_operation(name);
  const auto& marker = cast<CallInst>(instruction);
  return !marker.hasFnAttr(kMildAttribute) && !marker.hasFnAttr(kJoinAttribute);
}

/// The instructions at which a warp may be split: those after any place where lanes can fall behind, up to the next
/// barrier.
DenseSet<const Instruction*> find_where_lanes_may_be_apart(Function& function) {
  std::vector<const Instruction*> starts;
  if (!is_kernel(function)) starts.push_back(&function.front().front());
  for (const Instruction& instruction : instructions(function)) {
    if (may_fall_behind(instruction)) starts.push_back(&instruction);
  }
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  for (const Loop* loop : loops.getLoopsInPreorder()) {
    SmallVector<BasicBlock*> exits;
    if (may_fall_behind(*loop, loops)) loop->getExitBlocks(exits);
    for (const BasicBlock* exit : exits) starts.push_back(&exit->front());
  }
  // A GPU also does not reconverge lanes where only some of a branch's paths join.
  const PostDominatorTree post_dominators(function);
  for (const BasicBlock& block : function) {
    // Lanes that meet inside a branch may have to wait, and the lanes outside it then run ahead.
    const auto meeting = find_if(block, is_real_meeting);
    if (meeting != block.end() && !post_dominators.dominates(&block, &function.front()))
      starts.push_back(block.getTerminator());
    const DomTreeNode* node = dominators.getNode(&block);
    if (node != nullptr && block.hasNPredecessorsOrMore(2) &&
        !post_dominators.dominates(&block, node->getIDom()->getBlock()))
      starts.push_back(&block.front());
  }
  DenseSet<const Instruction*> found;
  while (!starts.empty()) {
    const Instruction* next = starts.back();
    starts.pop_back();
    for (; next != nullptr && !is_barrier(callee_name(*next)) && found.insert(next).second;
         next = next->getNextNode()) {
      if (!next->isTerminator()) continue;
      for (const BasicBlock* block : successors(next)) starts.push_back(&block->front());
    }
  }
  return found;
}

/// Makes the writes that order_lanes marked volatile. Returns false if one of them is a memcpy or memset that cannot be
/// expanded into stores.
bool pin_ordered_writes(Function& function) {
  bool are_all_pinned = true;
  for (Instruction* write : instructions_of(function)) {
    if (!write->hasMetadata(kOrderedWriteMetadata)) continue;
    if (auto* store = dyn_cast<StoreInst>(write); store != nullptr && !store->isAtomic()) store->setVolatile(true);
    if (auto* transfer = dyn_cast<MemIntrinsic>(write)) {
      const SmallVector<StoreInst*> stores = widen_small_copy(*transfer);
      for (StoreInst* store : stores) store->setVolatile(true);
      are_all_pinned &= !stores.empty();
    }
  }
  return are_all_pinned;
}

}  // namespace

void lower_lane_order(Module& module) {
  for (Function& function : module) {
    std::vector<CallInst*> markers = instructions_of<CallInst>(function);
    erase_if(markers, [](const CallInst* call) { return callee_name(*call) != kOrderLanes; });
    if (markers.empty()) continue;
    const DenseSet<const Instruction*> apart = find_where_lanes_may_be_apart(function);
    const bool are_writes_pinned = pin_ordered_writes(function);
    for (CallInst* marker : markers) {
      IRBuilder<> builder(marker);
      if (marker->hasFnAttr(kJoinAttribute) ||
          (marker->hasFnAttr(kMildAttribute) && are_writes_pinned && !apart.contains(marker))) {
        CallInst* empty =
            builder.CreateCall(InlineAsm::get(marker->getFunctionType(), "", "", /*hasSideEffects=*/true));
        empty->setConvergent();
        empty->setDoesNotThrow();
        empty->setOnlyAccessesInaccessibleMemory();
      } else {
        builder.CreateIntrinsic(Intrinsic::nvvm_bar_warp_sync, {builder.getInt32(0)});
      }
      marker->eraseFromParent();
    }
  }
}

}  // namespace heddle::compiler::cuda
