#include "compiler/cpu/vector/widen/widen.h"

#include <llvm/IR/IntrinsicInst.h>

#include "compiler/check/instrument.h"
#include "compiler/cpu/vector/prepare/yields.h"
#include "compiler/ir/execution.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

Form dispatch(Instruction& instruction, Lanes& lanes) {
  const StringRef name = callee_name(instruction);
  if (is_barrier(name) || is_warp_operation(name)) return widen_collective(cast<CallInst>(instruction), lanes);
  if (name == kOrderLanes) return {};  // A chunk holds whole warps, and runs in lockstep.
  if (is_pure(instruction)) return widen_pure(instruction, lanes);
  if (auto* load = dyn_cast<LoadInst>(&instruction)) return widen_load(*load, lanes);
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction)) return widen_atomic_update(instruction, lanes);
  if (auto* store = dyn_cast<StoreInst>(&instruction)) {
    widen_store(*store, lanes);
    return {};
  }
  if (name == kCheckThread) {
    widen_check(cast<CallInst>(instruction), lanes);
    return {};
  }
  if (name.starts_with("llvm.prefetch")) {
    widen_prefetch(cast<CallInst>(instruction), lanes);
    return {};
  }
  const bool is_uniform =
      all_of(instruction.operands(), [&](Value* operand) { return lanes.shape(operand).is_uniform(); });
  if (name == kYield || name == kGiveWay || name == kPoll || isa<FenceInst>(instruction) ||
      (is_uniform && isa<MemIntrinsic>(instruction))) {
    lanes.copy(instruction, [&](Value* operand) { return lanes.scalar(operand); });
    return {};
  }
  return {.leaves = lanes.run_per_lane(instruction)};
}

}  // namespace

void widen(Instruction& instruction, Lanes& lanes) {
  lanes.builder().SetCurrentDebugLocation(instruction.getDebugLoc());
  // A masked access cannot be volatile, so a fence keeps LLVM from merging or moving it.
  if (instruction.isVolatile())
    lanes.builder().CreateFence(AtomicOrdering::SequentiallyConsistent, SyncScope::SingleThread);
  lanes.define(instruction, dispatch(instruction, lanes));
}

}  // namespace heddle::compiler::cpu
