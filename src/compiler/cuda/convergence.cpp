#include "compiler/cuda/convergence.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/CycleInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicsNVPTX.h>

#include "compiler/analysis/call_graph.h"
#include "compiler/ir/helpers.h"
#include "compiler/transforms/control_flow.h"

namespace heddle::compiler::cuda {
using namespace llvm;
namespace {

using Blocks = SetVector<BasicBlock*>;

/// Whether it is one of NVIDIA's warp operations, whose first operand is the mask.
bool takes_mask(const CallInst& call) {
  return is_contained(
      {Intrinsic::nvvm_shfl_sync_idx_i32, Intrinsic::nvvm_vote_ballot_sync, Intrinsic::nvvm_bar_warp_sync},
      call.getIntrinsicID());
}

bool is_maskless(const CallInst* call) {
  const auto* mask = takes_mask(*call) ? dyn_cast<ConstantInt>(call->getArgOperand(0)) : nullptr;
  return mask != nullptr && (mask->isZero() || mask->isMinusOne());
}

Value* active_lanes(IRBuilder<>& builder) { return builder.CreateIntrinsic(Intrinsic::nvvm_activemask, {}); }

/// The blocks that can be reached from `start` without passing through `stop`.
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

/// The blocks from which a thread can still reach a collective. A lane that leaves this set counts as having returned.
Blocks blocks_before_collectives(Function& function) {
  Blocks found;
  for (BasicBlock& block : function) {
    if (any_of(block, is_collective)) found.insert(&block);
  }
  for (size_t next = 0; next < found.size(); ++next) found.insert_range(predecessors(found[next]));
  return found;
}

bool is_barrier(const Instruction& instruction) { return callee_name(instruction).starts_with("llvm.nvvm.barrier"); }

/// Adds a warp barrier before the block's branch, so that earlier accesses of the lanes that skip a side come before
/// the accesses in that side.
void meet_at_end(BasicBlock& block, Value* mask) {
  const Instruction* last = block.getTerminator()->getPrevNode();
  if (succ_size(&block) > 1 && (last == nullptr || !is_barrier(*last)))
    IRBuilder<>(block.getTerminator()).CreateIntrinsic(Intrinsic::nvvm_bar_warp_sync, {mask});
}

/// Builds the mask of the lanes in `mask` that take the edge from `from` to `to`. Reading activemask in `to` would not
/// do, since lanes that have met may still run on in separate groups.
Value* vote_for_edge(BasicBlock& from, const BasicBlock& to, Value* mask) {
  if (from.getUniqueSuccessor() != nullptr) return mask;
  IRBuilder<> builder(from.getTerminator());
  Value* condition = from.getTerminator()->getOperand(0);
  Value* takes_edge = nullptr;
  if (auto* choice = dyn_cast<SwitchInst>(from.getTerminator())) {
    takes_edge = builder.getInt1(choice->getDefaultDest() == &to);
    for (const auto& option : choice->cases()) {
      takes_edge = builder.CreateSelect(builder.CreateICmpEQ(condition, option.getCaseValue()),
                                        builder.getInt1(option.getCaseSuccessor() == &to), takes_edge);
    }
  } else {
    takes_edge = from.getTerminator()->getSuccessor(0) == &to ? condition : builder.CreateNot(condition);
  }
  return builder.CreateIntrinsic(Intrinsic::nvvm_vote_ballot_sync, {mask, takes_edge});
}

/// Works out which lanes run each block that has a warp operation. It assumes that any branch may diverge, and a
/// uniform one only costs a few needless instructions.
class Convergence {
 public:
  Convergence(Function& function, ArrayRef<CallInst*> operations)
      : function_(function), operations_(operations), dominators_(function), post_dominators_(function) {
    cycles_.compute(function);
    find_blocks_of_whole_warp();
    for (CallInst* operation : operations) need_mask(operation->getParent());
    for (size_t next = 0; next < voted_.size(); ++next) {
      for (BasicBlock* before : predecessors(voted_[next])) need_mask(before);
    }
  }

  /// Whether each voted block gets all its lanes from a single ballot. That fails where only some of a branch's paths
  /// join, and at one of several exits from a loop.
  bool is_exact() const {
    return all_of(voted_, [&](const BasicBlock* block) {
      const Cycle* cycle = cycles_.getCycle(block);
      if (cycle != nullptr && cycle->getHeader() == block) return cycle->isReducible() && block->hasNPredecessors(2);
      const BasicBlock* before = block->getUniquePredecessor();
      return block->isEntryBlock() || (before != nullptr && cycles_.getCycle(before) == cycle);
    });
  }

  void apply() {
    Type* word = Type::getInt32Ty(function_.getContext());
    DenseMap<const BasicBlock*, Value*> masks;
    for (BasicBlock* block : voted_) {
      IRBuilder<> builder(block, block->begin());
      masks[block] = block->isEntryBlock() ? active_lanes(builder) : builder.CreatePHI(word, 2, "lanes");
    }
    Value* all = ConstantInt::getAllOnesValue(word);
    const auto mask = [&](const BasicBlock* block) { return masks.lookup_or(sources_.lookup(block), all); };
    for (CallInst* operation : operations_) operation->setArgOperand(0, mask(operation->getParent()));
    SmallPtrSet<const BasicBlock*, 8> meetings;
    for (BasicBlock* block : voted_) {
      for (BasicBlock* before : predecessors(block)) {
        auto* lanes = cast<PHINode>(masks[block]);
        const bool is_known = is_contained(lanes->blocks(), before);  // A switch may have several edges to one block.
        if (meetings.insert(before).second) meet_at_end(*before, mask(before));
        lanes->addIncoming(
            is_known ? lanes->getIncomingValueForBlock(before) : vote_for_edge(*before, *block, mask(before)), before);
      }
    }
  }

 private:
  /// Finds the blocks that every lane runs unless it has returned: those that depend on no branch, and those with a
  /// barrier.
  void find_blocks_of_whole_warp() {
    const Blocks live = blocks_before_collectives(function_);
    Blocks divided;
    for (BasicBlock* block : live) {
      if (divided.contains(block) ||
          count_if(successors(block), [&](BasicBlock* next) { return live.contains(next); }) < 2)
        continue;
      divided.insert_range(reachable(block, post_dominators_.getNode(block)->getIDom()->getBlock()));
    }
    for (BasicBlock* block : live) {
      if (is_kernel(function_) && !divided.contains(block)) sources_[block] = nullptr;
      if (none_of(*block, is_barrier)) continue;
      for (BasicBlock* same = block; same != nullptr && sources_.try_emplace(same, nullptr).second;)
        same = earlier_equivalent(same);
    }
  }

  void need_mask(BasicBlock* block) {
    SmallVector<BasicBlock*> chain;
    BasicBlock* earliest = block;
    while (!sources_.contains(earliest)) {
      chain.push_back(earliest);
      BasicBlock* earlier = earlier_equivalent(earliest);
      if (earlier == nullptr) sources_[earliest] = voted_.emplace_back(earliest);
      if (earlier != nullptr) earliest = earlier;
    }
    const BasicBlock* source = sources_[earliest];
    for (BasicBlock* same : chain) sources_[same] = source;
  }

  /// A dominator that every thread runs exactly once for each time that it runs `block`, and so has the same mask. Null
  /// if there is none.
  BasicBlock* earlier_equivalent(BasicBlock* block) const {
    const DomTreeNode* node = dominators_.getNode(block);
    while (node != nullptr && (node = node->getIDom()) != nullptr) {
      BasicBlock* earlier = node->getBlock();
      if (!post_dominators_.dominates(block, earlier)) break;
      if (cycles_.getCycle(earlier) == cycles_.getCycle(block) && !reachable(earlier, block).contains(earlier))
        return earlier;
    }
    return nullptr;
  }

  Function& function_;
  ArrayRef<CallInst*> operations_;
  const DominatorTree dominators_;
  const PostDominatorTree post_dominators_;
  CycleInfo cycles_;
  /// The voted blocks: those whose masks come from ballots at the branches that lead to them.
  SmallVector<BasicBlock*> voted_;
  /// For each block, the voted block that has the same lanes, or null for the whole warp.
  DenseMap<const BasicBlock*, const BasicBlock*> sources_;
};

/// Makes every branch rejoin in one place, and every loop have one exit, as AMD's own compiler does.
void structurize(Function& function, LlvmPasses& passes) {
  normalize_control_flow(function, passes);
  passes.run(function, "unify-loop-exits,structurizecfg,instsimplify,loop-simplify");
}

}  // namespace

void reconverge_after_recursion(Module& module) {
  if (recursive_functions(module).empty()) return;
  for (CallInst* call : instructions_of<CallInst>(module)) {
    const auto* mask = takes_mask(*call) ? dyn_cast<ConstantInt>(call->getArgOperand(0)) : nullptr;
    if (!is_barrier(*call) && (mask == nullptr || !mask->isMinusOne())) continue;
    IRBuilder<> builder(call);
    Value* below = builder.CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_lanemask_lt, {});
    Value* all = builder.CreateOr(below, builder.CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_lanemask_ge, {}));
    if (mask != nullptr) {
      call->setArgOperand(0, all);
    } else {
      builder.CreateIntrinsic(Intrinsic::nvvm_bar_warp_sync, {all});
    }
  }
}

bool is_collective(const Instruction& instruction) {
  const auto* call = dyn_cast<CallInst>(&instruction);
  const Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
  return callee != nullptr && callee->isConvergent() && (callee->isIntrinsic() || !callee->isDeclaration());
}

void converge_warp_operations(Function& function, ExecutionModel model, LlvmPasses& passes) {
  std::vector<CallInst*> maskless;
  for (CallInst* call : instructions_of<CallInst>(function)) {
    if (!takes_mask(*call)) continue;
    Value* lanes = call->getArgOperand(0);
    if (model == ExecutionModel::lockstep && is_maskless(call)) {
      maskless.push_back(call);
    } else if (!isa<ConstantInt>(lanes) || cast<ConstantInt>(lanes)->isZero()) {
      IRBuilder<> builder(call);
      call->setArgOperand(0, builder.CreateSelect(builder.CreateIsNull(lanes), active_lanes(builder), lanes));
    }
  }
  if (maskless.empty()) return;
  if (Convergence convergence(function, maskless); convergence.is_exact()) return convergence.apply();
  structurize(function, passes);
  maskless = instructions_of<CallInst>(function);
  erase_if(maskless, std::not_fn(is_maskless));
  Convergence(function, maskless).apply();
}

}  // namespace heddle::compiler::cuda
