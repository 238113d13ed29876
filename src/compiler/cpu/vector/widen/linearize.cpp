#include "compiler/cpu/vector/widen/linearize.h"

#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/ProfDataUtils.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <map>
#include <set>

#include "compiler/cpu/vector/prepare/yields.h"
#include "compiler/cpu/vector/widen/fallback.h"
#include "compiler/cpu/vector/widen/widen.h"
#include "compiler/ir/helpers.h"

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

// Running up to this many pure instructions under an empty mask costs less than a mispredicted branch round them.
constexpr unsigned kMaxUnguardedSize = 12;

/// A place in the linearised code. Block i of the order is at 2i. If it is the last block of a divergent loop, the test
/// that repeats the loop is at 2i + 1.
using Position = unsigned;
using Positions = std::set<Position>;

bool is_unlikely(const BasicBlock& block) {
  const BasicBlock* from = block.getSinglePredecessor();
  uint64_t weights[2];
  if (from == nullptr || !extractBranchWeights(*from->getTerminator(), weights[0], weights[1])) return false;
  const unsigned own = from->getTerminator()->getSuccessor(0) == &block ? 0 : 1;
  return 20 * weights[own] < weights[1 - own];
}

class Linearizer {
 public:
  Linearizer(Function& thread, Function& chunk, const Layout& layout, const Machine& machine)
      : divergence_(thread, layout),
        order_(divergence_.order()),
        lanes_(chunk, divergence_, layout, machine),
        builder_(lanes_.builder()),
        fallback_(thread, chunk, order_, layout) {}

  void run() {
    builder_.SetInsertPoint(lanes_.new_block("variables"));
    for (BasicBlock* block : order_.blocks()) declare_variables(*block);
    builder_.CreateBr(next_code({}, {0}));
    for (BasicBlock* block : order_.blocks()) {
      emit_block(*block);
      const Loop* loop = order_.loops().getLoopFor(block);
      if (loop != nullptr && block == loop->getLoopLatch() && divergence_.is_divergent(loop)) emit_loop_end(*loop);
    }
  }

 private:
  struct BlockState {
    AllocaInst* arrivals = nullptr;  // The mask of the lanes that branch here. Null if the origin's mask is reused.
    AllocaInst* held = nullptr;      // The same mask, kept for every resume point (fallback.h).
    Value* mask = nullptr;
    bool has_lanes = false;                 // The mask is known not to be empty.
    std::vector<AllocaInst*> starts_empty;  // The phi variables of the blocks whose common origin this block is.
    std::vector<AllocaInst*> starts_clear;  // The `arrivals` of those blocks.
  };

  Position position_of(const BasicBlock* block) const { return 2 * order_.index(block); }
  Position end_of(const Loop* loop) const { return 2 * order_.last_index(loop) + 1; }

  void declare_variables(BasicBlock& block) {
    if (block.isEntryBlock()) return;
    BlockState& origin = states_[divergence_.common_origin(&block)];
    if (!divergence_.keeps_origin_lanes(&block))
      states_[&block].arrivals = origin.starts_clear.emplace_back(lanes_.new_variable(lanes_.all_lanes()->getType()));
    if (fallback_.is_resume_point(&block)) {
      states_[&block].held = lanes_.new_variable(lanes_.all_lanes()->getType());
      clear(states_[&block].held);
    }
    const auto variable = [&](Type* type) { return origin.starts_empty.emplace_back(lanes_.new_variable(type)); };
    for (const PHINode& phi : block.phis()) {
      const Shape shape = lanes_.shape(&phi);
      Form& variables = phi_variables_[&phi];
      const unsigned scalars = shape.is_uniform() ? 1 : shape.has_scalars() ? lanes_.layout().rows() : 0;
      for (unsigned row = 0; row < scalars; ++row) variables.scalars.push_back(variable(phi.getType()));
      if (shape.is_checked) variables.check = variable(builder_.getInt1Ty());
      if (!shape.needs_lanes()) continue;
      for (Type* leaf : leaf_types(phi.getType())) variables.leaves.push_back(variable(lanes_.wide(leaf)));
    }
  }

  /// Returns the code to branch to when lanes wait at the `pending` and `added` positions: that of the earliest
  /// position. The other positions become pending there.
  BasicBlock* next_code(Positions pending, ArrayRef<Position> added) {
    pending.insert(added.begin(), added.end());
    if (pending.empty()) return ReturnInst::Create(builder_.getContext(), lanes_.new_block("return"))->getParent();
    const Position next = pending.extract(pending.begin()).value();
    pending_[next].merge(pending);
    BasicBlock*& code = code_[next];
    if (code == nullptr) code = lanes_.new_block(next % 2 == 0 ? order_.blocks()[next / 2]->getName() : "loop_end");
    return code;
  }

  /// Where the chunk goes next when lanes branch to `to` from a block in `loop`, which may be null. Lanes that exit or
  /// repeat a divergent loop first wait at the test that ends it.
  Position position_after_edge(const Loop* loop, const BasicBlock* to) const {
    for (; loop != nullptr && (!loop->contains(to) || to == loop->getHeader()); loop = loop->getParentLoop()) {
      if (divergence_.is_divergent(loop)) return end_of(loop);
    }
    return position_of(to);
  }

  Value* read(Value* variable) { return builder_.CreateLoad(cast<AllocaInst>(variable)->getAllocatedType(), variable); }

  void clear(AllocaInst* mask) { builder_.CreateStore(Constant::getNullValue(mask->getAllocatedType()), mask); }

  void emit_block(BasicBlock& block) {
    builder_.SetInsertPoint(code_.at(position_of(&block)));
    builder_.SetCurrentDebugLocation(block.getFirstNonPHIIt()->getDebugLoc());
    enter(block);
    for (AllocaInst* variable : states_[&block].starts_empty) {
      builder_.CreateStore(PoisonValue::get(variable->getAllocatedType()), variable);
    }
    for (AllocaInst* arrivals : states_[&block].starts_clear) clear(arrivals);
    define_phis(block);
    for (Instruction& instruction : make_range(block.getFirstNonPHIIt(), block.getTerminator()->getIterator())) {
      callee_name(instruction) == kFallBack ? fall_back(block) : widen(instruction, lanes_);
    }
    leave(block);
  }

  void define_phis(BasicBlock& block) {
    for (const PHINode& phi : block.phis()) {
      Form form = phi_variables_[&phi];
      for (Value*& part : concat<Value*>(form.scalars, form.leaves)) part = read(part);
      if (form.check != nullptr)
        form.check =
            divergence_.is_join(&block) ? lanes_.test_stride(form, lanes_.shape(&phi).stride) : read(form.check);
      lanes_.define(phi, form);
    }
  }

  void fall_back(BasicBlock& block) {
    send_lanes(block, *block.getSingleSuccessor(), lanes_.mask());
    fallback_.emit(block, lanes_, [&](BasicBlock& point) {
      define_phis(point);
      return read(states_[&point].held);
    });
  }

  /// Sets the block's mask, and emits a branch that skips the block, and all that it dominates, if the mask is empty.
  void enter(BasicBlock& block) {
    BlockState& state = states_[&block];
    if (state.held != nullptr) clear(state.held);
    if (block.isEntryBlock()) {
      state.mask = lanes_.all_lanes();
    } else if (state.arrivals != nullptr) {
      state.mask = read(state.arrivals);
      clear(state.arrivals);
    } else {
      const BlockState& origin = states_[divergence_.common_origin(&block)];
      state.mask = origin.mask;
      state.has_lanes = origin.has_lanes;
    }
    lanes_.set_mask(state.mask);

    // If no lanes are pending elsewhere in this loop, all its lanes must be here, so the mask is not empty.
    const Positions& pending = pending_[position_of(&block)];
    const Loop* loop = order_.loops().getLoopFor(&block);
    state.has_lanes |= pending.empty() || (loop != nullptr && *pending.begin() > end_of(loop));
    if (state.has_lanes || is_harmless_without_lanes(block)) return;
    BasicBlock* body = lanes_.new_block(block.getName() + ".taken");
    builder_.CreateCondBr(
        lanes_.any(state.mask), body, next_code(pending, {}),
        is_unlikely(block) ? MDBuilder(builder_.getContext()).createUnlikelyBranchWeights() : nullptr);
    builder_.SetInsertPoint(body);
    state.has_lanes = true;
  }

  bool is_harmless_without_lanes(const BasicBlock& block) const {
    const BasicBlock* next = block.getSingleSuccessor();
    if (next != nullptr ? order_.dominator(next) == &block : !divergence_.branches_apart(&block)) return false;
    const auto body = make_range(block.getFirstNonPHIIt(), block.getTerminator()->getIterator());
    const auto is_cheap = [](const Instruction& instruction) {
      return is_pure(instruction) && !instruction.isIntDivRem() && instruction.getOpcode() != Instruction::FDiv;
    };
    return range_size(body) <= kMaxUnguardedSize && all_of(body, is_cheap) && !is_unlikely(block);
  }

  void leave(BasicBlock& block) {
    const Positions& pending = pending_[position_of(&block)];
    const Loop* loop = order_.loops().getLoopFor(&block);
    const auto* branch = dyn_cast<BranchInst>(block.getTerminator());
    if (branch == nullptr) {
      builder_.CreateBr(next_code(pending, {}));
    } else if (branch->isUnconditional()) {
      follow_edge(block, *branch->getSuccessor(0));
    } else if (divergence_.branches_apart(&block)) {
      Value* condition = lanes_.vector(branch->getCondition());
      send_lanes(block, *branch->getSuccessor(0), lanes_.where(condition));
      send_lanes(block, *branch->getSuccessor(1), lanes_.where(builder_.CreateNot(condition)));
      builder_.CreateBr(next_code(pending, {position_after_edge(loop, branch->getSuccessor(0)),
                                            position_after_edge(loop, branch->getSuccessor(1))}));
    } else {
      BasicBlock* edges[] = {lanes_.new_block("true"), lanes_.new_block("false")};
      builder_.CreateCondBr(lanes_.scalar(branch->getCondition()), edges[0], edges[1],
                            branch->getMetadata(LLVMContext::MD_prof));
      for (const unsigned side : {0, 1}) {
        builder_.SetInsertPoint(edges[side]);
        follow_edge(block, *branch->getSuccessor(side));
      }
    }
  }

  void follow_edge(BasicBlock& from, BasicBlock& to) {
    send_lanes(from, to, lanes_.mask());
    builder_.CreateBr(
        next_code(pending_[position_of(&from)], {position_after_edge(order_.loops().getLoopFor(&from), &to)}));
  }

  /// Records that the lanes in `mask` take the edge to `to`, and writes their incoming values to the variables of its
  /// phis.
  void send_lanes(BasicBlock& from, BasicBlock& to, Value* mask) {
    for (AllocaInst* waiting : {states_[&to].arrivals, states_[&to].held}) {
      if (waiting != nullptr) builder_.CreateStore(builder_.CreateOr(read(waiting), mask), waiting);
    }
    // The lanes that enter a loop header together all come by the same edge, so its phis need no blend.
    const bool is_header = order_.loops().isLoopHeader(&to);
    const bool is_surely_taken = is_header || states_[&from].has_lanes || to.getSinglePredecessor() != nullptr;
    const auto write = [&](Value* variable, Value* value, Value* condition) {
      builder_.CreateStore(condition == nullptr ? value : builder_.CreateSelect(condition, value, read(variable)),
                           variable);
    };
    for (const PHINode& phi : to.phis()) {
      const Form& variables = phi_variables_[&phi];
      Value* incoming = phi.getIncomingValueForBlock(&from);
      Value* is_taken = is_surely_taken || variables.scalars.empty() ? nullptr : lanes_.any(mask);
      for (auto [row, variable] : enumerate(variables.scalars)) write(variable, lanes_.scalar(incoming, row), is_taken);
      if (variables.check != nullptr) write(variables.check, lanes_.check(incoming), is_taken);
      if (variables.leaves.empty()) continue;
      for (auto [variable, leaf] : zip_equal(variables.leaves, lanes_.leaves(incoming)))
        write(variable, leaf, is_header ? nullptr : mask);
    }
  }

  void emit_loop_end(const Loop& loop) {
    builder_.SetInsertPoint(code_.at(end_of(&loop)));
    SmallVector<BasicBlock*> exits;
    loop.getUniqueExitBlocks(exits);
    SmallVector<Position> positions;
    for (const BasicBlock* exit : exits) positions.push_back(position_after_edge(loop.getParentLoop(), exit));
    builder_.CreateCondBr(lanes_.any(read(states_[loop.getHeader()].arrivals)), code_.at(position_of(loop.getHeader())),
                          next_code(pending_[end_of(&loop)], positions));
  }

  const Divergence divergence_;
  const BlockOrder& order_;
  Lanes lanes_;
  IRBuilder<>& builder_;
  const Fallback fallback_;
  std::map<const BasicBlock*, BlockState> states_;
  std::map<const PHINode*, Form> phi_variables_;
  std::map<Position, BasicBlock*> code_;
  std::map<Position, Positions> pending_;  // Where lanes may be waiting when the chunk gets to a position.
};

}  // namespace

Function& linearize(Function& thread, const Layout& layout, const Machine& machine) {
  Function* chunk = Function::Create(thread.getFunctionType(), thread.getLinkage(), "", thread.getParent());
  chunk->copyAttributesFrom(&thread);
  chunk->copyMetadata(&thread, 0);
  chunk->takeName(&thread);
  Linearizer(thread, *chunk, layout, machine).run();
  thread.eraseFromParent();
  // Most branches have become masks, and promoting each variable costs a walk over the blocks that are left.
  for (BasicBlock& block : make_early_inc_range(*chunk)) MergeBlockIntoPredecessor(&block);
  return *chunk;
}

}  // namespace heddle::compiler::cpu
