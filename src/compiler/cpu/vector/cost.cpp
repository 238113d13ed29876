#include "compiler/cpu/vector/cost.h"

#include <llvm/IR/IntrinsicInst.h>

#include <cmath>

#include "compiler/common/ir.h"
#include "compiler/common/primitives.h"
#include "compiler/cpu/vector/lane_loops.h"

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

constexpr double kIterations = 16;
constexpr double kInstructionCycles = 0.5;
constexpr double kGatherCyclesPerLane = 2;
constexpr double kLaneLoopCycles = 4;

Cost cost_of(const Instruction& instruction, const Divergence& divergence, const Machine& machine) {
  const Cost plain{.as_vector = kInstructionCycles / machine.lanes()};
  const Cost by_lane{.by_lane = kLaneLoopCycles};
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction))
    return divergence.shape(instruction.getOperand(0)).is_uniform() && instruction.use_empty() ? plain : by_lane;
  if (const Value* address = getLoadStorePointerOperand(&instruction)) {
    const Shape shape = divergence.shape(address);
    const int64_t bytes = instruction.getDataLayout().getTypeStoreSize(getLoadStoreType(&instruction));
    if (shape.has_scalars() && std::abs(shape.stride) <= 4 * bytes) return plain;
    return isa<StoreInst>(instruction) && bytes < 4 ? by_lane : Cost{.as_vector = kGatherCyclesPerLane};
  }
  const StringRef name = callee_name(instruction);
  const bool is_widened = is_pure(instruction) || isa<IntrinsicInst>(instruction) || is_barrier(name) ||
                          is_warp_operation(name) || !isa<CallInst>(instruction);
  return is_widened ? plain : by_lane;
}

}  // namespace

Cost estimate_cost(const Divergence& divergence, const Machine& machine) {
  const LoopInfo& loops = divergence.order().loops();
  DenseSet<const Loop*> lane_loops;
  for (const Loop* loop : loops.getLoopsInPreorder()) {
    if (is_faster_by_lane(*loop, divergence)) lane_loops.insert(loop);
  }
  Cost total;
  for (const BasicBlock* block : divergence.order().blocks()) {
    if (isa<UnreachableInst>(block->getTerminator())) continue;
    const double runs = std::pow(kIterations, loops.getLoopDepth(block));
    for (const Instruction& instruction : *block) {
      const Cost own = lane_loops.contains(loops.getLoopFor(block)) ? Cost{.by_lane = kInstructionCycles}
                                                                    : cost_of(instruction, divergence, machine);
      total.as_vector += runs * own.as_vector;
      total.by_lane += runs * own.by_lane;
    }
  }
  return total;
}

}  // namespace heddle::compiler::cpu
