#include "compiler/cpu/vector/plan/mode.h"

#include <llvm/Analysis/IteratedDominanceFrontier.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Dominators.h>

#include "compiler/analysis/call_graph.h"
#include "compiler/analysis/progress.h"
#include "compiler/analysis/uniformity.h"
#include "compiler/ir/execution.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/kernel.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler::cpu {
using namespace llvm;

namespace {

// Vector code of a longer kernel would take minutes to compile.
constexpr unsigned kMaxInstructions = 100000;

// Each loop that can fall back to fibers needs its own code to save all of a warp's values.
constexpr size_t kMaxFallbacks = 32;

bool is_cooperation(const Instruction& instruction) {
  const StringRef name = callee_name(instruction);
  return is_barrier(name) || is_warp_operation(name) || name == kOrderLanes;
}

/// In the independent model, the lanes in a warp operation's mask may meet from different branches. Vector code runs
/// one branch at a time, so it cannot do that.
bool may_meet_across_branches(Function& thread) {
  if (execution_model(thread) != ExecutionModel::independent) return false;
  SmallPtrSet<BasicBlock*, 8> with_operations;
  for (Instruction& instruction : instructions(thread)) {
    if (is_warp_operation(callee_name(instruction)) && !asks_for_active_lanes(instruction))
      with_operations.insert(instruction.getParent());
  }
  PostDominatorTree post_dominators(thread);
  ReverseIDFCalculator frontier(post_dominators);
  frontier.setDefiningBlocks(with_operations);
  SmallVector<BasicBlock*> deciding;
  frontier.calculate(deciding);
  const LoopInfo loops{DominatorTree(thread)};
  return any_of(deciding, [&](const BasicBlock* fork) { return !branches_together(*fork, loops); });
}

std::string reason_to_stay_scalar(Function& thread, const CompileOptions& options) {
  if (thread.hasOptNone()) return "it was built with -g -O0";
  const Progress progress(*thread.getParent());
  const std::vector<Function*> functions = callees_first(thread);
  for (Function* callee : drop_end(functions)) {
    const bool cooperates = any_of(*callee, [&](const BasicBlock& block) {
      return progress.waiting_loop(&block) != nullptr || any_of(block, is_cooperation);
    });
    if (cooperates) return "threads cooperate inside " + demangle(callee->getName()) + ", which cannot be inlined";
  }
  if (thread.getInstructionCount() > kMaxInstructions)
    return "it has over " + std::to_string(kMaxInstructions) + " instructions";
  if (!all_of(instructions_of<AllocaInst>(thread), [](const AllocaInst* local) { return local->isStaticAlloca(); })) {
    return "it allocates stack memory at run time";
  }
  if (may_meet_across_branches(thread)) return "its lanes may meet by their masks from different branches";
  // Vector code can fall back to fibers when a warp is stuck. But with a lock nearly every warp would, and the checker
  // cannot follow a block that changes mode.
  size_t fallbacks = 0;
  for (const WaitingLoop& loop : make_second_range(progress.waiting_loops())) {
    if (loop.overtaking == Overtaking::soon && loop.is_lock)
      return "it spins on a lock that another lane of its warp may hold";
    fallbacks += loop.overtaking != Overtaking::never;
    if (fallbacks > (options.cpu.checking == Checking::none ? kMaxFallbacks : 0))
      return "a lane may wait for another of its warp";
  }
  return "";
}

}  // namespace

std::string choose_mode(Function& thread) {
  CompileOptions options = read_options(thread);
  if (options.cpu.mode == CpuMode::scalar) return "";
  std::string reason = reason_to_stay_scalar(thread, options);
  if (!reason.empty()) options.cpu.mode = CpuMode::scalar;
  write_options(thread, options);
  return reason;
}

}  // namespace heddle::compiler::cpu
