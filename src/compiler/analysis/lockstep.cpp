#include "compiler/analysis/lockstep.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>

#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

/// In unoptimised code, a value reaches its uses through a local variable.
SmallVector<const Instruction*> reads_of_local(const StoreInst& store, const Loop& loop) {
  SmallVector<const Instruction*> reads;
  const Value* local = getUnderlyingObject(store.getPointerOperand());
  if (!store.getFunction()->hasOptNone() || !isa<AllocaInst>(local)) return reads;
  for (const BasicBlock* block : loop.blocks()) {
    for (const Instruction& instruction : *block) {
      const auto* load = dyn_cast<LoadInst>(&instruction);
      if (load != nullptr && getUnderlyingObject(load->getPointerOperand()) == local) reads.push_back(load);
    }
  }
  return reads;
}

bool decides_branch(const Instruction& source, const Loop& loop) {
  SetVector<const Instruction*> affected;
  affected.insert(&source);
  for (size_t next = 0; next < affected.size(); ++next) {
    if (affected[next]->isTerminator()) return true;
    if (const auto* store = dyn_cast<StoreInst>(affected[next])) affected.insert_range(reads_of_local(*store, loop));
    for (const User* user : affected[next]->users()) {
      if (loop.contains(cast<Instruction>(user))) affected.insert(cast<Instruction>(user));
    }
  }
  return false;
}

bool any_instruction(const Loop& loop, function_ref<bool(const Instruction&)> predicate) {
  return any_of(loop.blocks(), [&](const BasicBlock* block) { return any_of(*block, predicate); });
}

bool polls(const Instruction& instruction, const Loop& loop) {
  const bool may_change =
      instruction.isAtomic() || instruction.isVolatile() || callee_name(instruction) == "heddle_cpu_clock";
  return isa<FenceInst>(instruction) || (may_change && decides_branch(instruction, loop));
}

}  // namespace

bool may_spin(const Loop& loop) {
  return any_instruction(loop, [&](const Instruction& instruction) { return polls(instruction, loop); });
}

bool may_wait_for_lane(const Loop& loop) {
  const auto joins_block = [](const Instruction& call) { return is_nvidia_barrier(callee_name(call)); };
  return !any_instruction(loop, joins_block) && any_instruction(loop, [&](const Instruction& instruction) {
    const auto* swap = dyn_cast<AtomicCmpXchgInst>(&instruction);
    return (swap == nullptr || loop.isLoopInvariant(swap->getCompareOperand())) && polls(instruction, loop);
  });
}

bool acquires_lock(const Loop& loop) {
  return any_instruction(loop, [&](const Instruction& instruction) {
    const auto* update = dyn_cast<AtomicRMWInst>(&instruction);
    const bool tries =
        isa<AtomicCmpXchgInst>(instruction) ||
        (update != nullptr && is_contained({AtomicRMWInst::Xchg, AtomicRMWInst::Or}, update->getOperation()));
    return tries && loop.hasLoopInvariantOperands(&instruction) && decides_branch(instruction, loop);
  });
}

bool needs_lockstep(Function& function) {
  for (const Instruction& instruction : instructions(function)) {
    if (instruction.isVolatile() || is_warp_operation(callee_name(instruction))) return true;
  }
  const LoopInfo loops{DominatorTree(function)};
  return any_of(loops.getLoopsInPreorder(), [](const Loop* loop) { return may_spin(*loop); });
}

bool has_barrier(Function& function) {
  return any_of(instructions(function),
                [](const Instruction& instruction) { return is_barrier(callee_name(instruction)); });
}

}  // namespace heddle::compiler
