#include "compiler/cpu/vector/cost.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

#include <cmath>

#include "compiler/common/exchanges.h"
#include "compiler/common/ir.h"
#include "compiler/common/primitives.h"
#include "compiler/common/shared_access.h"

namespace heddle::compiler::cpu {
using namespace llvm;
using namespace llvm::PatternMatch;
namespace {

constexpr double kIterations = 16;
constexpr double kInstructionCycles = 0.5;
constexpr double kGatherCyclesPerLane = 2;
constexpr double kLaneLoopCycles = 4;
constexpr double kLoneAccessCycles = 5;  // One lane's, with no others to overlap its wait.
constexpr double kLoneBranchCycles = 4;

// With more arithmetic than this for each gather, a vector wins it back.
constexpr unsigned kMaxWorkPerGather = 4;
constexpr unsigned kMaxWorkPerUpdate = 4;
constexpr uint64_t kMaxCounterStep = 16;

bool is_gather(const Instruction& access, const Divergence& divergence) {
  const Shape shape = divergence.shape(getLoadStorePointerOperand(&access));
  const int64_t bytes = access.getDataLayout().getTypeStoreSize(getLoadStoreType(&access));
  return !shape.has_scalars() || std::abs(shape.stride) > 4 * bytes;
}

/// A relaxed update of global memory whose result is unused, and which a vector cannot make for all lanes at once.
bool is_scattered_update(const Instruction& instruction, const Divergence& divergence) {
  const auto* update = dyn_cast<AtomicRMWInst>(&instruction);
  return update != nullptr && update->use_empty() && update->getOrdering() == AtomicOrdering::Monotonic &&
         !divergence.shape(update->getPointerOperand()).is_uniform() &&
         !is_in_shared_memory(update->getPointerOperand());
}

bool can_run_by_lane(const Instruction& instruction) {
  if (isa<LoadInst, StoreInst>(instruction)) return !instruction.isVolatile() && !instruction.isAtomic();
  // Calls may depend on the other lanes, or on which lane this is.
  return isa<PHINode, BranchInst>(instruction) ||
         (is_pure(instruction) && (!isa<CallInst>(instruction) || isa<IntrinsicInst>(instruction)));
}

/// What comes out of a lane loop varies, and so would all that follows if it had been uniform.
bool has_only_varying_results(const Loop& loop, const Divergence& divergence) {
  if (divergence.is_divergent(&loop)) return true;
  const BasicBlock* exit = loop.getUniqueExitBlock();
  return exit != nullptr &&
         all_of(exit->phis(), [&](const PHINode& phi) { return divergence.shape(&phi).kind == Shape::varying; });
}

/// Whether `condition` having this value leaves one lane of a row at most, as `threadIdx.x == 0` does.
bool picks_one_column(const Value* condition, bool value, const Divergence& divergence) {
  const Value* left = nullptr;
  const Value* right = nullptr;
  if (value ? match(condition, m_LogicalAnd(m_Value(left), m_Value(right)))
            : match(condition, m_LogicalOr(m_Value(left), m_Value(right))))
    return picks_one_column(left, value, divergence) || picks_one_column(right, value, divergence);
  if (!match(condition, m_SpecificICmp(value ? ICmpInst::ICMP_EQ : ICmpInst::ICMP_NE, m_Value(left), m_Value(right))))
    return false;
  const Shape a = divergence.shape(left);
  const Shape b = divergence.shape(right);
  return a.has_scalars() && b.has_scalars() && a.stride != b.stride;
}

unsigned most_lanes_in(const BasicBlock* block, const Divergence& divergence, const Layout& layout) {
  for (; block != nullptr && !block->isEntryBlock(); block = divergence.order().dominator(block)) {
    const BasicBlock* before = block->getSinglePredecessor();
    const auto* branch = before != nullptr ? dyn_cast<BranchInst>(before->getTerminator()) : nullptr;
    if (branch != nullptr && branch->isConditional() &&
        picks_one_column(branch->getCondition(), branch->getSuccessor(0) == block, divergence))
      return layout.rows();
  }
  return layout.width;
}

Cost cost_of(const Instruction& instruction, const Divergence& divergence, const Machine& machine) {
  const Cost plain{.as_vector = kInstructionCycles / machine.lanes()};
  const Cost by_lane{.by_lane = kLaneLoopCycles};
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction))
    return divergence.shape(instruction.getOperand(0)).is_uniform() && instruction.use_empty() ? plain : by_lane;
  if (isa<LoadInst, StoreInst>(instruction)) {
    if (!is_gather(instruction, divergence)) return plain;
    const uint64_t bytes = instruction.getDataLayout().getTypeStoreSize(getLoadStoreType(&instruction));
    return isa<StoreInst>(instruction) && bytes < 4 ? by_lane : Cost{.as_vector = kGatherCyclesPerLane};
  }
  const StringRef name = callee_name(instruction);
  const bool is_widened = is_pure(instruction) || isa<IntrinsicInst>(instruction) || is_barrier(name) ||
                          is_warp_operation(name) || !isa<CallInst>(instruction);
  return is_widened ? plain : by_lane;
}

}  // namespace

bool advances_slowly(const Value* value, const Loop& loop) {
  const auto* instruction = dyn_cast<Instruction>(value);
  if (instruction == nullptr || !loop.contains(instruction)) return false;
  if (const auto* phi = dyn_cast<PHINode>(instruction)) {
    const APInt* step = nullptr;
    return phi->getParent() == loop.getHeader() &&
           match(phi->getIncomingValueForBlock(loop.getLoopLatch()),
                 m_CombineOr(m_Add(m_Specific(phi), m_APInt(step)), m_PtrAdd(m_Specific(phi), m_APInt(step)))) &&
           step->abs().ule(kMaxCounterStep);
  }
  if (!isa<GetElementPtrInst, CastInst>(instruction) && instruction->getOpcode() != Instruction::Add &&
      !match(instruction, m_DisjointOr(m_Value(), m_Value())))
    return false;
  const auto moves = [&](const Value* operand) { return !loop.isLoopInvariant(operand); };
  return count_if(instruction->operands(), moves) == 1 &&
         advances_slowly(*find_if(instruction->operands(), moves), loop);
}

unsigned most_lanes_to_run_alone(const Loop& loop, const Divergence& divergence, const Layout& layout,
                                 const Machine& machine) {
  if (!loop.isInnermost() || !has_only_varying_results(loop, divergence) || exchanges_within(loop)) return 0;
  unsigned gathers = 0;
  unsigned runs = 0;
  unsigned updates = 0;
  unsigned work = 0;
  unsigned branches = 0;
  bool walks_memory = false;
  for (const BasicBlock* block : loop.blocks()) {
    branches += divergence.branches_apart(block);
    for (const Instruction& instruction : *block) {
      const Value* address = getLoadStorePointerOperand(&instruction);
      if (is_scattered_update(instruction, divergence)) {
        ++updates;
      } else if (!can_run_by_lane(instruction)) {
        return 0;
      } else if (address == nullptr) {
        work += !isa<PHINode, BranchInst, GetElementPtrInst, ZExtInst, SExtInst>(instruction);
      } else if (isa<AllocaInst>(getUnderlyingObject(address))) {
        return 0;  // Its lanes could not be interleaved.
      } else if (is_gather(instruction, divergence)) {
        ++gathers;
        walks_memory |= advances_slowly(address, loop);
      } else {
        runs += divergence.shape(address).stride != 0;
      }
    }
  }
  // One lane's updates often stay in one cache line, which a vector's would keep taking from the other cores.
  if (updates != 0) return runs + gathers == 0 && work <= kMaxWorkPerUpdate * updates ? layout.width : 0;
  if (walks_memory && runs == 0 && work <= kMaxWorkPerGather * gathers) return layout.width;

  // A vector costs the same however few lanes are active.
  const double together = layout.width * (gathers * kGatherCyclesPerLane + work * kInstructionCycles / machine.lanes());
  const double alone = (gathers + runs) * kLoneAccessCycles + branches * kLoneBranchCycles + work * kInstructionCycles;
  const unsigned lanes = gathers == 0 ? 0 : together / alone;
  if (lanes >= most_lanes_in(loop.getHeader(), divergence, layout)) return layout.width;
  return lanes >= 2 ? lanes : 0;
}

Cost estimate_cost(const Divergence& divergence, const Layout& layout, const Machine& machine) {
  const LoopInfo& loops = divergence.order().loops();
  DenseSet<const Loop*> lane_loops;
  for (const Loop* loop : loops.getLoopsInPreorder()) {
    if (most_lanes_to_run_alone(*loop, divergence, layout, machine) >= layout.width) lane_loops.insert(loop);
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
