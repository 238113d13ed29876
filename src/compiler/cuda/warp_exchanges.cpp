#include "compiler/cuda/warp_exchanges.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicsNVPTX.h>

#include "compiler/analysis/exchanges.h"
#include "compiler/analysis/lockstep.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler::cuda {
using namespace llvm;
namespace {

using Instructions = SetVector<const Instruction*>;

SmallVector<const Instruction*, 2> just_before(const Instruction& instruction) {
  if (const Instruction* previous = instruction.getPrevNode()) return {previous};
  return map_to_vector<2>(predecessors(instruction.getParent()), [](auto* block) { return block->getTerminator(); });
}

SmallVector<const Instruction*, 2> just_after(const Instruction& instruction) {
  if (const Instruction* next = instruction.getNextNode()) return {next};
  return map_to_vector<2>(successors(&instruction), [](auto* block) { return &block->front(); });
}

void extend_to_barriers(Instructions& found, auto neighbours) {
  for (size_t next = 0; next < found.size(); ++next) {
    for (const Instruction* neighbour : neighbours(*found[next])) {
      if (!is_nvidia_barrier(callee_name(*neighbour))) found.insert(neighbour);
    }
  }
}

/// What some lanes may run while others wait for them.
Instructions find_beside_waits(Function& function) {
  Instructions found;
  const LoopInfo loops{DominatorTree(function)};
  for (const Loop* loop : loops.getLoopsInPreorder()) {
    if (may_wait_for_lane(*loop)) found.insert(&loop->getHeader()->front());
  }
  extend_to_barriers(found, just_before);
  extend_to_barriers(found, just_after);
  return found;
}

}  // namespace

void order_warp_exchanges(Module& module) {
  for (Function& function : module) {
    const DenseSet<const Instruction*> later_sides = find_missing_warp_barriers(function);
    if (later_sides.empty()) continue;
    const Instructions beside_waits = find_beside_waits(function);
    for (Instruction* access : instructions_of(function)) {
      if (!later_sides.contains(access) || beside_waits.contains(access)) continue;
      IRBuilder<> builder(access);
      builder.CreateIntrinsic(Intrinsic::nvvm_bar_warp_sync, {builder.getInt32(0)});  // The mask comes later.
      function.setConvergent();
    }
  }
}

}  // namespace heddle::compiler::cuda
