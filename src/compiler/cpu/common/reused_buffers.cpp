#include "compiler/cpu/common/reused_buffers.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IRBuilder.h>

#include "compiler/analysis/shared_access.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

/// The shared variables that are read straight after a barrier, and a place after those reads that all threads reach.
struct FirstReads {
  SmallPtrSet<const Value*, 4> variables;
  Instruction* end = nullptr;
};

bool ends_first_reads(const Instruction& instruction) {
  return instruction.mayHaveSideEffects() || is_warp_operation(callee_name(instruction));
}

void note_reads(const Instruction& instruction, Instruction* after, FirstReads& reads) {
  for (const SharedAccess& access : shared_accesses(instruction)) {
    reads.variables.insert(access.variable);
    reads.end = after;
  }
}

/// The block that `fork` either runs or skips on its way to the next, which nothing else leads to.
BasicBlock* optional_block(BasicBlock* fork) {
  if (succ_size(fork) != 2) return nullptr;
  for (BasicBlock* side : successors(fork)) {
    BasicBlock* join = side->getSingleSuccessor();
    if (side->getSinglePredecessor() == fork && join != nullptr && join->hasNPredecessors(2) &&
        is_contained(successors(fork), join))
      return side;
  }
  return nullptr;
}

FirstReads find_first_reads(Instruction& barrier) {
  FirstReads reads;
  Instruction* next = barrier.getNextNode();
  while (!ends_first_reads(*next)) {
    if (!next->isTerminator()) {
      note_reads(*next, next->getNextNode(), reads);
      next = next->getNextNode();
      continue;
    }
    BasicBlock* side = optional_block(next->getParent());
    if (side == nullptr || any_of(*side, ends_first_reads)) break;
    next = &*side->getSingleSuccessor()->getFirstInsertionPt();
    for (const Instruction& instruction : *side) note_reads(instruction, next, reads);
  }
  return reads;
}

bool is_overwritten_after_shuffle(const FirstReads& reads) {
  SetVector<std::pair<const Instruction*, unsigned>> starts;  // With whether a shuffle came before.
  starts.insert({reads.end, 0});
  for (size_t index = 0; index < starts.size(); ++index) {
    auto [next, has_shuffled] = starts[index];
    for (; !next->isTerminator() && !is_barrier(callee_name(*next)); next = next->getNextNode()) {
      if (callee_name(*next) == kShuffle) has_shuffled = 1;
      for (const SharedAccess& access : shared_accesses(*next)) {
        if (has_shuffled != 0 && access.is_write && reads.variables.contains(access.variable)) return true;
      }
    }
    if (!next->isTerminator()) continue;
    for (const BasicBlock* block : successors(next)) starts.insert({&block->front(), has_shuffled});
  }
  return false;
}

}  // namespace

void protect_reused_buffers(Function& thread) {
  if (thread.getParent()->getFunction(kShuffle) == nullptr) return;
  for (CallInst* call : instructions_of<CallInst>(thread)) {
    if (callee_name(*call) != kBarrier) continue;
    const FirstReads reads = find_first_reads(*call);
    if (reads.end != nullptr && is_overwritten_after_shuffle(reads)) IRBuilder<>(reads.end).Insert(call->clone());
  }
}

}  // namespace heddle::compiler::cpu
