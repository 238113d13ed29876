#include "compiler/cpu/vector/plan/cost.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/KnownBits.h>

#include <cmath>

#include "compiler/analysis/shared_access.h"
#include "compiler/ir/execution.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler::cpu {
using namespace llvm;
using namespace llvm::PatternMatch;
namespace {

constexpr double kIterations = 16;
constexpr double kInstructionCycles = 0.5;
constexpr double kGatherCyclesPerLane = 2;
constexpr double kLaneLoopCycles = 4;
// For an access by one lane, with no other lanes' accesses to hide its latency.
constexpr double kLoneAccessCycles = 5;
constexpr double kLoneBranchCycles = 4;

// A loop with more arithmetic than this for each gather is quicker as a vector.
constexpr unsigned kMaxWorkPerGather = 4;
constexpr unsigned kMaxWorkPerNestedGather = 8;  // Higher, because most lanes are idle in a divergent loop nest.
constexpr unsigned kMaxWorkPerLookup = 3;        // For table lookups, on a CPU with slow gathers.
constexpr unsigned kWorkPerHalf = 6;
constexpr unsigned kMaxWorkPerUpdate = 4;
constexpr uint64_t kMaxCounterStep = 16;
constexpr uint64_t kMaxCounterShift = 3;
constexpr unsigned kMaxTableIndexBits = 10;

bool is_gather(const Instruction& access, const Divergence& divergence) {
  const Shape shape = divergence.shape(getLoadStorePointerOperand(&access));
  const int64_t bytes = access.getDataLayout().getTypeStoreSize(getLoadStoreType(&access));
  return !shape.has_scalars() || std::abs(shape.stride) > 4 * bytes;
}

/// Whether it is a relaxed atomic update of global memory, with an unused result and an address that differs by lane.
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

/// The results of a lane loop are always varying. If one had been uniform, all the code that uses it would get slower.
bool has_only_varying_results(const Loop& loop, const Divergence& divergence) {
  if (divergence.is_divergent(&loop)) return true;
  const BasicBlock* exit = loop.getUniqueExitBlock();
  return exit != nullptr &&
         all_of(exit->phis(), [&](const PHINode& phi) { return divergence.shape(&phi).kind == Shape::varying; });
}

/// Whether at most one lane in each row can have `condition == value`, as with `threadIdx.x == 0`.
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

/// Whether the lanes index their own copies of a local array differently.
bool has_varying_offset(const Value* address, const Divergence& divergence) {
  for (; !isa<AllocaInst>(address); address = cast<User>(address)->getOperand(0)) {
    const auto* step = dyn_cast<GetElementPtrInst>(address);
    if (step == nullptr) return false;
    if (any_of(step->indices(), [&](const Value* index) { return !divergence.shape(index).is_uniform(); })) return true;
  }
  return false;
}

/// Whether the address is in a small table. Such a table stays in the cache, so a gather has no misses to overlap.
bool is_table_entry(const Value* address, const Divergence& divergence) {
  const auto* step = dyn_cast<GetElementPtrInst>(address);
  return step != nullptr && divergence.shape(step->getPointerOperand()).is_uniform() &&
         all_of(step->indices(), [&](const Value* index) {
           return computeKnownBits(index, step->getDataLayout()).countMaxActiveBits() <= kMaxTableIndexBits;
         });
}

unsigned work_of(const Instruction& instruction) {
  if (isa<PHINode, BranchInst, GetElementPtrInst, ZExtInst, SExtInst>(instruction)) return 0;
  // Scalar code converts a half to float and back for each operation.
  return instruction.getType()->is16bitFPTy() ? kWorkPerHalf : 1;
}

/// How many instructions of each kind a loop has.
struct Contents {
  unsigned gathers = 0;
  unsigned lookups = 0;  // The gathers from small tables, or from loop-invariant addresses.
  unsigned runs = 0;
  unsigned moving_runs = 0;  // The contiguous accesses (runs) whose addresses change in the loop.
  unsigned updates = 0;
  unsigned private_gathers = 0;
  unsigned private_runs = 0;
  unsigned work = 0;
  unsigned branches = 0;
  bool walks_memory = false;
};

/// Counts the loop's instructions. Returns nothing if the loop cannot run lane by lane.
std::optional<Contents> contents_of(const Loop& loop, const Divergence& divergence) {
  Contents found;
  for (const BasicBlock* block : loop.blocks()) {
    found.branches += divergence.branches_apart(block);
    for (const Instruction& instruction : *block) {
      const Value* address = getLoadStorePointerOperand(&instruction);
      if (is_scattered_update(instruction, divergence)) {
        ++found.updates;
      } else if (!can_run_by_lane(instruction)) {
        return {};
      } else if (address == nullptr) {
        found.work += work_of(instruction);
      } else if (isa<AllocaInst>(getUnderlyingObject(address))) {
        ++(has_varying_offset(address, divergence) ? found.private_gathers : found.private_runs);
      } else if (is_gather(instruction, divergence)) {
        ++found.gathers;
        found.lookups += loop.isLoopInvariant(address) || is_table_entry(address, divergence);
        found.walks_memory |= advances_slowly(address, loop);
      } else if (divergence.shape(address).stride != 0) {
        ++found.runs;
        found.moving_runs += !loop.isLoopInvariant(address);
      }
    }
  }
  return found;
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
                          is_warp_operation(name) || name == kOrderLanes || name == kGiveWay ||
                          !isa<CallInst>(instruction);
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
  const APInt* shift = nullptr;
  const bool stays_near = isa<GetElementPtrInst, CastInst>(instruction) ||
                          match(instruction, m_AddLike(m_Value(), m_Value())) ||
                          (match(instruction, m_Shl(m_Value(), m_APInt(shift))) && shift->ule(kMaxCounterShift));
  if (!stays_near) return false;
  const auto moves = [&](const Value* operand) { return !loop.isLoopInvariant(operand); };
  return count_if(instruction->operands(), moves) == 1 &&
         advances_slowly(*find_if(instruction->operands(), moves), loop);
}

unsigned most_lanes_to_run_alone(const Loop& loop, const Divergence& divergence, const Layout& layout,
                                 const Machine& machine) {
  if (!has_only_varying_results(loop, divergence)) return 0;
  const std::optional<Contents> found = contents_of(loop, divergence);
  if (!found) return 0;
  const auto [gathers, lookups, runs, moving_runs, updates, private_gathers, private_runs, work, branches,
              walks_memory] = *found;

  // One lane's atomic updates often stay in one cache line. A vector's would keep taking many lines from other cores.
  if (updates != 0) {
    const bool only_updates = loop.isInnermost() && runs + gathers + private_gathers + private_runs == 0;
    return only_updates && work <= kMaxWorkPerUpdate * updates ? layout.width : 0;
  }
  // A local that a lane loop uses cannot be interleaved (private_memory.h), so its other accesses stop being
  // contiguous.
  if (private_runs > private_gathers) return 0;
  const unsigned all_gathers = gathers + private_gathers;
  if (!loop.isInnermost()) {
    // A nest of divergent loops that branch on gathered data is a serial algorithm, which each thread runs on its own
    // data.
    const auto nest = loop.getLoopsInPreorder();
    const bool has_lanes_apart = all_of(nest, [&](const Loop* each) { return divergence.is_divergent(each); });
    const bool is_serial = has_lanes_apart && branches > nest.size() && all_gathers != 0;
    return is_serial && moving_runs == 0 && work <= kMaxWorkPerNestedGather * all_gathers ? layout.width : 0;
  }
  if (private_gathers != 0) return 0;
  if (walks_memory && moving_runs == 0 && work <= kMaxWorkPerGather * gathers) return layout.width;
  const bool is_lookups = lookups != 0 && lookups == gathers && work <= kMaxWorkPerLookup * lookups;
  if (is_lookups && moving_runs == 0 && machine.tuning().has_slow_gathers) return layout.width;

  // A vector costs the same however few lanes are active.
  const double together = layout.width * (gathers * kGatherCyclesPerLane + work * kInstructionCycles / machine.lanes());
  const double alone = (gathers + runs) * kLoneAccessCycles + branches * kLoneBranchCycles + work * kInstructionCycles;
  const unsigned lanes = gathers == 0 ? 0 : together / alone;
  if (lanes >= most_lanes_in(loop.getHeader(), divergence, layout)) return layout.width;
  return lanes >= 2 ? lanes : 0;
}

DenseSet<const Loop*> find_lane_loops(const Divergence& divergence, const Layout& layout, const Machine& machine) {
  DenseSet<const Loop*> found;
  for (const Loop* loop : divergence.order().loops().getLoopsInPreorder()) {
    if (found.contains(loop->getParentLoop()) ||
        most_lanes_to_run_alone(*loop, divergence, layout, machine) >= layout.width)
      found.insert(loop);
  }
  return found;
}

Cost estimate_cost(const Divergence& divergence, const Layout& layout, const Machine& machine) {
  const LoopInfo& loops = divergence.order().loops();
  const DenseSet<const Loop*> lane_loops = find_lane_loops(divergence, layout, machine);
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
