// Code patterns that the instrumentation recognises around an access or a barrier, mostly to avoid false reports.
#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

namespace heddle::compiler::patterns {
using namespace llvm;

inline bool releases(const Instruction& instruction) {
  if (const auto* store = dyn_cast<StoreInst>(&instruction)) return isReleaseOrStronger(store->getOrdering());
  if (const auto* update = dyn_cast<AtomicRMWInst>(&instruction)) return isReleaseOrStronger(update->getOrdering());
  const auto* swap = dyn_cast<AtomicCmpXchgInst>(&instruction);
  return swap != nullptr && isReleaseOrStronger(swap->getSuccessOrdering());
}

/// Whether the load is a first look at what an atomic then updates: `old = *p` before a compare-and-swap loop, or
/// `if (x < *p)` before an atomic minimum.
inline bool precedes_atomic(const LoadInst& load, const DominatorTree& dominators) {
  const Value* pointer = load.getPointerOperand();
  return any_of(pointer->users(), [&](const User* user) {
    if (!isa<AtomicRMWInst, AtomicCmpXchgInst>(user) || user->getOperand(0) != pointer) return false;
    const auto* atomic = cast<Instruction>(user);
    return atomic->getFunction() == load.getFunction() && dominators.dominates(&load, atomic);
  });
}

/// Whether the load only reads a bit-field's word in order to replace a part of it.
inline bool is_written_back(const LoadInst& load) {
  using namespace PatternMatch;
  const Value* value = load.hasOneUse() ? load.user_back() : nullptr;
  if (value == nullptr || !match(value, m_And(m_Specific(&load), m_ConstantInt())) || !value->hasOneUse()) return false;
  if (match(value->user_back(), m_Or(m_Value(), m_Value()))) value = value->user_back();
  return any_of(value->users(), [&](const User* user) {
    return match(user, m_Store(m_Specific(value), m_Specific(load.getPointerOperand())));
  });
}

/// Whether the copy may be of a struct's padding. When SROA splits a struct's copy, the padding remains as a short
/// memcpy.
inline bool may_be_padding(const MemTransferInst& copy) {
  constexpr uint64_t kWidestAlignment = 16;
  const std::optional<APInt> bytes = copy.getLengthInBytes();
  return bytes && bytes->ult(kWidestAlignment);
}

inline bool is_work(const Instruction& instruction) {
  if (!isa<StoreInst, AtomicRMWInst, AtomicCmpXchgInst, MemIntrinsic>(instruction)) return false;
  return !isa<AllocaInst>(getUnderlyingObject(instruction.getOperand(isa<StoreInst>(instruction) ? 1 : 0)));
}

/// The first writes after the point where the threads that passed `barrier` rejoin any that skipped it. A thread that
/// skips a barrier and then only returns does no harm.
inline SmallVector<Instruction*> find_rejoins(CallInst& barrier, const DominatorTree& dominators,
                                              const PostDominatorTree& followers) {
  BasicBlock* own = barrier.getParent();
  SetVector<BasicBlock*> later;
  for (const auto* node = followers.getNode(own); node && node->getBlock() && later.empty(); node = node->getIDom()) {
    BasicBlock* block = node->getBlock();
    if (!dominators.dominates(own, block) && !isPotentiallyReachable(block, own)) later.insert(block);
  }
  SmallVector<Instruction*> writes;
  for (size_t next = 0; next < later.size(); ++next) {
    if (const auto write = find_if(*later[next], is_work); write != later[next]->end()) {
      writes.push_back(&*write);
    } else {
      later.insert_range(successors(later[next]));
    }
  }
  return writes;
}

/// Whether `next` is the same kind of access as `first`, and starts `bytes` after it.
inline bool continues(Instruction& first, uint64_t bytes, Instruction& next) {
  if (first.getOpcode() != next.getOpcode()) return false;
  const Value* start = getLoadStorePointerOperand(&first);
  const Value* own = getLoadStorePointerOperand(&next);
  return start->getType() == own->getType() &&
         own->getPointerOffsetFrom(start, first.getDataLayout()) == int64_t(bytes);
}

}  // namespace heddle::compiler::patterns
