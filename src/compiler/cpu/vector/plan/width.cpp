#include "compiler/cpu/vector/plan/width.h"

#include <llvm/Transforms/Utils/Cloning.h>

#include <numeric>

#include "compiler/cpu/vector/analysis/divergence.h"
#include "compiler/cpu/vector/plan/cost.h"

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

constexpr unsigned kMaxWidth = 64;
constexpr unsigned kMinWidth = 4;

// A longer kernel has enough independent work at one register's width, and each doubling doubles its compile time.
constexpr unsigned kMaxInstructionsTimesRegisters = 2400;

// For constants and intermediate results.
constexpr unsigned kSpareRegisters = 2;

/// How many vector registers the value takes when a chunk is one register wide.
unsigned registers_for(const Instruction& value, const Divergence& divergence, const Machine& machine) {
  if (value.getType()->isVoidTy() || divergence.shape(&value).kind != Shape::varying) return 0;
  if (value.getType()->isIntegerTy(1)) return machine.isa().has_mask_registers ? 0 : 1;
  // An address is usually folded into its gather.
  if (isa<GetElementPtrInst>(value)) return 1;
  return divideCeil(value.getDataLayout().getTypeStoreSize(value.getType()).getFixedValue(), 4);
}

/// The peak number of live vector registers in `blocks`, counting only the values that those blocks use.
unsigned pressure(ArrayRef<BasicBlock*> blocks, const Divergence& divergence, const Machine& machine) {
  DenseMap<const Instruction*, unsigned> positions;
  for (const BasicBlock* block : blocks) {
    for (const Instruction& instruction : *block) positions.try_emplace(&instruction, positions.size());
  }
  const unsigned end = positions.size();
  DenseMap<const Instruction*, unsigned> last_uses;
  for (const auto& [user, position] : positions) {
    for (const Value* operand : user->operands()) {
      const auto* value = dyn_cast<Instruction>(operand);
      if (value == nullptr || (isa<PHINode>(user) && !positions.contains(value))) continue;
      // A value from outside, or one that is carried round the loop, stays live to the end.
      const bool lasts = positions.lookup_or(value, end) >= position;
      last_uses[value] = std::max(last_uses[value], lasts ? end : position);
    }
  }
  std::vector<int> changes(end + 1);
  for (const auto& [value, last_use] : last_uses) {
    const int registers = registers_for(*value, divergence, machine);
    changes[positions.lookup(value)] += registers;
    changes[last_use] -= registers;
  }
  std::partial_sum(changes.begin(), changes.end(), changes.begin());
  return *max_element(changes);
}

unsigned widest_that_fits(Function& thread, const Layout& layout, const Machine& machine) {
  const Divergence divergence(thread, layout);
  const BlockOrder& order = divergence.order();
  unsigned most = order.loops().empty() ? pressure(order.blocks(), divergence, machine) : 0;
  const DenseSet<const Loop*> lane_loops = find_lane_loops(divergence, layout, machine);
  bool exits_on_data = false;
  for (const Loop* loop : order.loops().getLoopsInPreorder()) {
    if (!loop->isInnermost() || lane_loops.contains(loop)) continue;
    const ArrayRef<BasicBlock*> blocks =
        ArrayRef(order.blocks()).slice(order.index(loop->getHeader()), loop->getNumBlocks());
    most = std::max(most, pressure(blocks, divergence, machine));
    // If a loop's exit depends on varying data, a wider vector waits longer for its slowest lane.
    SmallVector<BasicBlock*> exiting;
    loop->getExitingBlocks(exiting);
    for (const BasicBlock* block : exiting) {
      const auto* test = dyn_cast<Instruction>(block->getTerminator()->getOperand(0));
      exits_on_data |= test != nullptr && any_of(test->operands(), [&](const Value* operand) {
                         return divergence.shape(operand).kind == Shape::varying;
                       });
    }
  }
  const unsigned limit = exits_on_data ? 2 * machine.lanes() : kMaxWidth;
  unsigned width = machine.lanes();
  for (unsigned copies = 2; 2 * width <= limit; copies *= 2, width *= 2) {
    // Waiting for results costs more than spilling, so the first doubling may overfill the registers.
    if (copies * most + kSpareRegisters > (copies == 2 ? 2 : 1) * machine.isa().registers) break;
    if (copies * thread.getInstructionCount() > kMaxInstructionsTimesRegisters || copies > 4) break;
  }
  return width;
}

// Calls `measure` on a temporary copy of the function with `layout` applied. Which values vary hardly depends on the
// width, so one trial layout serves for all.
auto try_layout(Function& thread, const Layout& layout, const CompileOptions& options, auto measure) {
  ValueToValueMapTy copies;
  Function* trial = CloneFunction(&thread, copies);
  apply_layout(*trial, layout, options);
  const auto result = measure(*trial);
  trial->eraseFromParent();
  return result;
}

}  // namespace

Machine choose_registers(Function& thread, const CompileOptions& options, const Machine& machine) {
  if (!machine.tuning().slows_for_full_registers || !machine.uses_full_registers()) return machine;
  const Layout layout = choose_layout(options.cpu, machine.lanes(), false);
  const Cost cost = try_layout(thread, layout, options, [&](Function& trial) {
    return estimate_cost(Divergence(trial, layout), layout, machine);
  });
  // Half-width registers nearly double the vector cost, and take a quarter off the lane-by-lane cost.
  return cost.by_lane > 3 * cost.as_vector ? machine.with_half_registers() : machine;
}

unsigned choose_width(Function& thread, const CompileOptions& options, const Machine& machine) {
  const Layout layout = choose_layout(options.cpu, machine.lanes(), false);
  unsigned width =
      try_layout(thread, layout, options, [&](Function& trial) { return widest_that_fits(trial, layout, machine); });

  // A narrower vector is better if it wastes fewer lanes on padding, or keeps its accesses contiguous.
  const auto [x, y, z] = options.cpu.block;
  if (x == 0) return std::min(width, options.warp_size);
  const auto is_wasteful = [&, x = x, rows = y * z](const Layout& candidate) {
    const uint64_t lanes = alignTo(alignTo(x, candidate.padding()) * rows, candidate.width);
    if (candidate.width <= machine.lanes()) return lanes >= 2 * x * rows;
    return 4 * lanes > 5 * x * rows || (candidate.is_linear && !layout.is_linear);
  };
  while (width > kMinWidth && is_wasteful(choose_layout(options.cpu, width, false))) width /= 2;
  return width;
}

}  // namespace heddle::compiler::cpu
