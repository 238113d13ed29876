#include "compiler/analysis/waits.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler {
using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

/// The address that the instruction reads, or null.
const Value* read_address(const Instruction& instruction) {
  if (const auto* copy = dyn_cast<MemTransferInst>(&instruction)) return copy->getRawSource();
  return isa<LoadInst, AtomicRMWInst, AtomicCmpXchgInst>(instruction) ? instruction.getOperand(0) : nullptr;
}

bool is_private(const Value* address) { return address != nullptr && isa<AllocaInst>(getUnderlyingObject(address)); }

const Value* without_casts(const Value* value) {
  while (isa<CastInst, FreezeInst>(value)) value = cast<User>(value)->getOperand(0);
  return value;
}

/// If `condition` is a phi of two values, one of them the constant `!is_true`, returns the other. Clang emits `a && b`
/// as such a phi of false and `b` when `b` has side effects.
const Value* only_incoming_that_may_be(const Value* condition, bool is_true, const Loop& loop) {
  const auto* phi = dyn_cast<PHINode>(condition);
  if (phi == nullptr || phi->getParent() == loop.getHeader() || phi->getNumIncomingValues() != 2) return nullptr;
  for (const unsigned side : {0, 1}) {
    const Value* other = phi->getIncomingValue(1 - side);
    if (phi->getIncomingValue(side) == ConstantInt::getBool(phi->getType(), !is_true) && !isa<PHINode>(other))
      return other;
  }
  return nullptr;
}

/// Whether `test` accepts any of the conditions that must hold for the loop to continue past the branch in `exit`.
bool goes_on_only_if(const BasicBlock& exit, const Loop& loop,
                     function_ref<bool(const Value* condition, bool is_true)> test) {
  const auto* branch = dyn_cast<BranchInst>(exit.getTerminator());
  if (branch == nullptr || branch->isUnconditional()) return false;
  SmallVector<std::pair<const Value*, bool>> needed{{branch->getCondition(), loop.contains(branch->getSuccessor(0))}};
  SmallPtrSet<const Value*, 8> seen;
  while (!needed.empty()) {
    const auto [condition, is_true] = needed.pop_back_val();
    const Value* left = nullptr;
    const Value* right = nullptr;
    if (!seen.insert(condition).second) continue;
    if (match(condition, m_Not(m_Value(left)))) {
      needed.emplace_back(left, !is_true);
    } else if (is_true ? match(condition, m_LogicalAnd(m_Value(left), m_Value(right)))
                       : match(condition, m_LogicalOr(m_Value(left), m_Value(right)))) {
      needed.append({{left, is_true}, {right, is_true}});
    } else if (const Value* only = only_incoming_that_may_be(condition, is_true, loop)) {
      needed.emplace_back(only, is_true);
    } else if (test(condition, is_true)) {
      return true;
    }
  }
  return false;
}

/// The amount by which `value` grows in each iteration, or null if it is not a counter. A ticket drawn by an atomic add
/// is a counter too.
const Value* step_of(const Value* value, const Loop& loop) {
  value = without_casts(value);
  const Value* step = nullptr;
  const Value* inner = nullptr;
  if (match(value, m_Add(m_Value(inner), m_Value(step))) && loop.isLoopInvariant(step)) value = inner;
  const auto* phi = dyn_cast<PHINode>(value);
  if (phi != nullptr && phi->getParent() == loop.getHeader() && loop.getLoopLatch() != nullptr) {
    value = without_casts(phi->getIncomingValueForBlock(loop.getLoopLatch()));
    if (match(value, m_c_Add(m_Specific(phi), m_Value(step)))) return loop.isLoopInvariant(step) ? step : nullptr;
  }
  const auto* ticket = dyn_cast<AtomicRMWInst>(value);
  const bool is_ticket = ticket != nullptr && ticket->getOperation() == AtomicRMWInst::Add && loop.contains(ticket) &&
                         match(ticket->getValOperand(), m_StrictlyPositive());
  return is_ticket ? ticket->getValOperand() : nullptr;
}

/// Whether the loop's condition compares a counter with a bound that it moves towards, as in
/// `for (e = first; e < ends[v]; ++e)`. The counter reaches the bound wherever that is read from.
bool counts_towards_bound(const Value& condition, bool is_true, const Loop& loop) {
  const auto* comparison = dyn_cast<ICmpInst>(&condition);
  if (comparison == nullptr || comparison->isEquality()) return false;
  const CmpInst::Predicate predicate = is_true ? comparison->getPredicate() : comparison->getInversePredicate();
  const unsigned lesser = ICmpInst::isLT(predicate) || ICmpInst::isLE(predicate) ? 0 : 1;
  const Value* rising = step_of(comparison->getOperand(lesser), loop);
  const Value* falling = step_of(comparison->getOperand(1 - lesser), loop);
  return (rising != nullptr && !match(rising, m_NonPositive())) || (falling != nullptr && match(falling, m_Negative()));
}

const AtomicCmpXchgInst* swap_that_gives(const Value* value, unsigned member) {
  const auto* part = dyn_cast<ExtractValueInst>(without_casts(value));
  return part != nullptr && part->getIndices().front() == member ? dyn_cast<AtomicCmpXchgInst>(part->getOperand(0))
                                                                 : nullptr;
}

/// The compare-and-swap that must have failed if `condition` equals `is_true`, or null.
const AtomicCmpXchgInst* failed_swap(const Value* condition, bool is_true) {
  if (const AtomicCmpXchgInst* swap = swap_that_gives(condition, 1)) return is_true ? nullptr : swap;
  const auto* comparison = dyn_cast<CmpInst>(condition);
  if (comparison == nullptr) return nullptr;
  const CmpInst::Predicate predicate = is_true ? comparison->getPredicate() : comparison->getInversePredicate();
  if (!is_contained({CmpInst::ICMP_NE, CmpInst::FCMP_UNE, CmpInst::FCMP_ONE}, predicate)) return nullptr;
  for (const unsigned side : {0, 1}) {
    const AtomicCmpXchgInst* swap = swap_that_gives(comparison->getOperand(side), 0);
    if (swap != nullptr && without_casts(swap->getCompareOperand()) == without_casts(comparison->getOperand(1 - side)))
      return swap;
  }
  return nullptr;
}

/// Whether the swap expects the value that the thread last read, so that it fails only when another thread has
/// succeeded.
bool expects_latest_value(const AtomicCmpXchgInst& swap, const Loop& loop) {
  if (!loop.isLoopInvariant(swap.getPointerOperand())) return false;
  const Value* expected = without_casts(swap.getCompareOperand());
  const auto* phi = dyn_cast<PHINode>(expected);
  if (phi != nullptr && phi->getParent() == loop.getHeader())
    expected = without_casts(phi->getIncomingValueForBlock(loop.getLoopLatch()));
  if (const auto* join = dyn_cast<PHINode>(expected); join != nullptr && is_contained(join->blocks(), swap.getParent()))
    expected = without_casts(join->getIncomingValueForBlock(swap.getParent()));
  if (const auto* choice = dyn_cast<SelectInst>(expected)) {
    if (failed_swap(choice->getCondition(), true) == &swap) expected = choice->getTrueValue();
    if (failed_swap(choice->getCondition(), false) == &swap) expected = choice->getFalseValue();
  }
  const auto* load = dyn_cast<LoadInst>(expected);
  if (load != nullptr) return loop.contains(load) && load->getPointerOperand() == swap.getPointerOperand();
  return swap_that_gives(expected, 0) == &swap;
}

bool retries_lock_free_update(const Loop& loop, const DominatorTree& dominators) {
  SmallVector<BasicBlock*> exits;
  if (loop.getLoopLatch() != nullptr) loop.getExitingBlocks(exits);
  return any_of(exits, [&](const BasicBlock* exit) {
    return dominators.dominates(exit, loop.getLoopLatch()) &&
           goes_on_only_if(*exit, loop, [&](const Value* condition, bool is_true) {
             const AtomicCmpXchgInst* swap = failed_swap(condition, is_true);
             return swap != nullptr && loop.contains(swap) && expects_latest_value(*swap, loop);
           });
  });
}

/// A taint analysis: finds the instructions of a loop whose outcome another thread can change.
class Influence {
 public:
  Influence(const Loop& loop, const DominatorTree& dominators) : loop_(loop), dominators_(dominators) {}

  void add(const Instruction& instruction) { reached_.insert(&instruction); }

  void add_readers(bool of_private) {
    if (std::exchange(has_changed_[of_private], true)) return;
    add_each([&](const Instruction& reader) {
      const Value* address = read_address(reader);
      if (address == nullptr) return defined_callee(reader) != nullptr && reader.mayReadFromMemory();
      const Value* object = getUnderlyingObject(address);
      const auto* variable = dyn_cast<GlobalVariable>(object);
      if (variable != nullptr) return !of_private && !variable->isConstant();
      return of_private || !isa<AllocaInst>(object);  // Any other pointer may lead to a local too.
    });
  }

  bool reaches_exit() {
    for (size_t next = 0; next < reached_.size(); ++next) {
      const Instruction& instruction = *reached_[next];
      if (instruction.isTerminator()) {
        if (follow_branch(*instruction.getParent())) return true;
        continue;
      }
      for (const User* user : instruction.users()) {
        if (loop_.contains(cast<Instruction>(user))) add(*cast<Instruction>(user));
      }
      if (!instruction.mayWriteToMemory() || isa<LoadInst>(instruction)) continue;
      if (!isa<StoreInst, MemIntrinsic>(instruction) && defined_callee(instruction) == nullptr) continue;
      add_readers(/*of_private=*/true);
      if (!is_private(instruction.getOperand(isa<StoreInst>(instruction) ? 1 : 0))) add_readers(/*of_private=*/false);
    }
    return false;
  }

 private:
  void add_each(function_ref<bool(const Instruction&)> is_reached) {
    for (const BasicBlock* block : loop_.blocks()) {
      for (const Instruction& instruction : *block) {
        if (is_reached(instruction)) add(instruction);
      }
    }
  }

  bool is_in_every_iteration(const BasicBlock& block) const {
    return loop_.getLoopLatch() != nullptr && dominators_.dominates(&block, loop_.getLoopLatch());
  }

  /// Returns whether the branch decides when the loop ends.
  bool follow_branch(const BasicBlock& block) {
    if (loop_.isLoopExiting(&block)) {
      const auto* branch = dyn_cast<BranchInst>(block.getTerminator());
      return branch == nullptr || !is_in_every_iteration(block) ||
             !counts_towards_bound(*branch->getCondition(), loop_.contains(branch->getSuccessor(0)), loop_);
    }
    if (std::exchange(has_branched_, true)) return false;
    // An influenced branch may decide any phi, and whether any conditional write or exit happens.
    add_each([&](const Instruction& instruction) {
      const BasicBlock& own = *instruction.getParent();
      if (isa<PHINode>(instruction)) return &own != loop_.getHeader() || loop_.getLoopLatch() == nullptr;
      if (instruction.isTerminator()) return loop_.isLoopExiting(&own) && !is_in_every_iteration(own);
      return instruction.mayWriteToMemory() && (!is_in_every_iteration(own) || !loop_.isInnermost());
    });
    return false;
  }

  const Loop& loop_;
  const DominatorTree& dominators_;
  SetVector<const Instruction*> reached_;
  // Whether the readers have been added: [0] of memory that other threads can reach, [1] of private memory.
  bool has_changed_[2] = {};
  bool has_branched_ = false;
};

}  // namespace

Waits::Waits(Module& module) {
  SetVector<const Function*> found;
  for (const Function& function : module) {
    const auto is_source = [&](const Instruction& one) { return is_poll(one) || refreshes_memory(one); };
    if (!function.use_empty() && any_of(instructions(function), is_source)) found.insert(&function);
  }
  for (size_t next = 0; next < found.size(); ++next) {
    for (const User* user : found[next]->users()) {
      if (defined_callee(*user) != nullptr) found.insert(cast<CallInst>(user)->getFunction());
    }
  }
  polling_.insert_range(found);
}

bool Waits::is_poll(const Instruction& instruction) const {
  if (const Function* callee = defined_callee(instruction)) return polls(*callee);
  if (isa<StoreInst, FenceInst, MemSetInst>(instruction)) return false;
  if (instruction.isVolatile() || instruction.isAtomic()) return !is_private(read_address(instruction));
  // Other calls may read the clock, or allocate from a heap that is full until another thread frees something.
  const auto* call = dyn_cast<CallInst>(&instruction);
  return call != nullptr && !call->use_empty() && !call->doesNotAccessMemory() && !is_primitive(callee_name(*call));
}

bool Waits::refreshes_memory(const Instruction& instruction) const {
  if (const Function* callee = defined_callee(instruction)) return polls(*callee);
  if (const auto* load = dyn_cast<LoadInst>(&instruction)) return isAcquireOrStronger(load->getOrdering());
  if (const auto* update = dyn_cast<AtomicRMWInst>(&instruction)) return isAcquireOrStronger(update->getOrdering());
  if (const auto* swap = dyn_cast<AtomicCmpXchgInst>(&instruction))
    return isAcquireOrStronger(swap->getMergedOrdering());
  const StringRef name = callee_name(instruction);
  return isa<FenceInst>(instruction) || is_barrier(name) || name == kWarpBarrier;
}

bool Waits::may_wait(const Loop& loop, const DominatorTree& dominators) const {
  Influence influence(loop, dominators);
  for (const BasicBlock* block : loop.blocks()) {
    for (const Instruction& instruction : *block) {
      if (is_poll(instruction)) influence.add(instruction);
      if (refreshes_memory(instruction)) influence.add_readers(/*of_private=*/false);
    }
  }
  return influence.reaches_exit() && !retries_lock_free_update(loop, dominators);
}

bool looks_like_lock(const Loop& loop) {
  return any_of(loop.blocks(), [&](const BasicBlock* block) {
    return any_of(*block, [&](const Instruction& instruction) {
      const auto* update = dyn_cast<AtomicRMWInst>(&instruction);
      const bool tries =
          isa<AtomicCmpXchgInst>(instruction) ||
          (update != nullptr && is_contained({AtomicRMWInst::Xchg, AtomicRMWInst::Or}, update->getOperation()) &&
           !match(update->getValOperand(), m_Zero()));
      return tries && !instruction.use_empty() && loop.hasLoopInvariantOperands(&instruction);
    });
  });
}

}  // namespace heddle::compiler
