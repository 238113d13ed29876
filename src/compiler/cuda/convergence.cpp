#include "compiler/cuda/convergence.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicsNVPTX.h>

#include "compiler/ir/helpers.h"

namespace heddle::compiler::cuda {
using namespace llvm;
namespace {

using Blocks = SetVector<BasicBlock*>;

/// Their first operand is the mask.
bool takes_mask(const CallInst& call) {
  return is_contained(
      {Intrinsic::nvvm_shfl_sync_idx_i32, Intrinsic::nvvm_vote_ballot_sync, Intrinsic::nvvm_bar_warp_sync},
      call.getIntrinsicID());
}

Value* active_lanes(IRBuilder<>& builder) { return builder.CreateIntrinsic(Intrinsic::nvvm_activemask, {}); }

/// The blocks that may run after `start`, and before `stop` next does.
Blocks reachable(BasicBlock* start, const BasicBlock* stop) {
  Blocks found;
  const auto add_successors = [&](BasicBlock* block) {
    for (BasicBlock* next : successors(block)) {
      if (next != stop) found.insert(next);
    }
  };
  add_successors(start);
  for (size_t next = 0; next < found.size(); ++next) add_successors(found[next]);
  return found;
}

/// The blocks from which a thread may still meet others. A lane that leaves them counts as returned.
Blocks blocks_before_collectives(Function& function) {
  Blocks found;
  for (BasicBlock& block : function) {
    if (any_of(block, is_collective)) found.insert(&block);
  }
  for (size_t next = 0; next < found.size(); ++next) found.insert_range(predecessors(found[next]));
  return found;
}

/// Any branch may divide a warp, as far as this knows. One that does not costs a few idle instructions.
class Convergence {
 public:
  explicit Convergence(Function& function) : function_(function), dominators_(function), post_dominators_(function) {}

  void run(ArrayRef<CallInst*> operations) {
    Blocks with_operations;
    for (CallInst* operation : operations) with_operations.insert(operation->getParent());
    const std::vector<BasicBlock*> forks = find_forks(with_operations);
    for (CallInst* operation : operations) operation->setArgOperand(0, mask(operation->getParent()));
    for (BasicBlock* fork : forks)
      IRBuilder<>(fork->getTerminator()).CreateIntrinsic(Intrinsic::nvvm_bar_warp_sync, {mask(fork)});
  }

 private:
  /// Notes which blocks only part of a warp may run, and returns the branches that decide who joins an operation.
  std::vector<BasicBlock*> find_forks(const Blocks& with_operations) {
    const Blocks live = blocks_before_collectives(function_);
    std::vector<BasicBlock*> forks;
    for (BasicBlock* block : live) {
      if (count_if(successors(block), [&](BasicBlock* next) { return live.contains(next); }) < 2) continue;
      const Blocks region = reachable(block, post_dominators_.getNode(block)->getIDom()->getBlock());
      divided_.insert_range(region);
      if (any_of(region, [&](BasicBlock* inner) { return with_operations.contains(inner); })) forks.push_back(block);
    }
    return forks;
  }

  Value* mask(BasicBlock* block) {
    IRBuilder<> builder(&*block->getFirstInsertionPt());
    if (is_kernel(function_) && !divided_.contains(block)) return builder.getInt32(UINT32_MAX);
    if (Value* known = masks_.lookup(block)) return known;
    BasicBlock* twin = earlier_twin(block);
    Value* lanes = twin != nullptr ? mask(twin) : active_lanes(builder);
    return masks_[block] = lanes;
  }

  /// A dominator that every thread runs exactly once for each time that it runs `block`, or null.
  BasicBlock* earlier_twin(BasicBlock* block) const {
    const DomTreeNode* node = dominators_.getNode(block);
    while (node != nullptr && (node = node->getIDom()) != nullptr) {
      BasicBlock* earlier = node->getBlock();
      if (!post_dominators_.dominates(block, earlier)) break;
      if (!reachable(earlier, block).contains(earlier) && !reachable(block, earlier).contains(block)) return earlier;
    }
    return nullptr;
  }

  Function& function_;
  const DominatorTree dominators_;
  const PostDominatorTree post_dominators_;
  Blocks divided_;
  DenseMap<BasicBlock*, Value*> masks_;
};

}  // namespace

bool is_collective(const Instruction& instruction) {
  const auto* call = dyn_cast<CallInst>(&instruction);
  const Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
  return callee != nullptr && callee->isConvergent() && (callee->isIntrinsic() || !callee->isDeclaration());
}

void converge_warp_operations(Function& function, ExecutionModel model) {
  std::vector<CallInst*> maskless;
  for (CallInst* call : instructions_of<CallInst>(function)) {
    if (!takes_mask(*call)) continue;
    Value* lanes = call->getArgOperand(0);
    const auto* constant = dyn_cast<ConstantInt>(lanes);
    if (constant != nullptr && model == ExecutionModel::lockstep) {
      if (constant->isZero() || constant->isMinusOne()) maskless.push_back(call);
    } else if (constant == nullptr || constant->isZero()) {
      IRBuilder<> builder(call);
      call->setArgOperand(0, builder.CreateSelect(builder.CreateIsNull(lanes), active_lanes(builder), lanes));
    }
  }
  if (!maskless.empty()) Convergence(function).run(maskless);
}

}  // namespace heddle::compiler::cuda
