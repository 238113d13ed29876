#include "compiler/cpu/vector/plan/mode.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Dominators.h>

#include "compiler/analysis/call_graph.h"
#include "compiler/analysis/lockstep.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/kernel.h"

namespace heddle::compiler::cpu {
using namespace llvm;

namespace {

// Vector code of a longer kernel would take minutes to compile.
constexpr unsigned kMaxInstructions = 100000;

std::string reason_to_stay_scalar(Function& thread) {
  if (thread.hasOptNone()) return "it was built with -g -O0";
  const std::vector<Function*> functions = callees_first(thread);
  for (Function* callee : drop_end(functions)) {
    if (has_barrier(*callee) || needs_lockstep(*callee)) {
      return "threads cooperate inside " + demangle(callee->getName()) + ", which cannot be inlined";
    }
  }
  if (thread.getInstructionCount() > kMaxInstructions)
    return "it has over " + std::to_string(kMaxInstructions) + " instructions";
  if (!all_of(instructions_of<AllocaInst>(thread), [](const AllocaInst* local) { return local->isStaticAlloca(); })) {
    return "it allocates stack memory at run time";
  }
  const LoopInfo loops{DominatorTree(thread)};
  if (any_of(loops.getLoopsInPreorder(), [](const Loop* loop) { return acquires_lock(*loop); })) {
    return "it spins on a lock that another lane of its warp may hold";
  }
  return "";
}

}  // namespace

std::string choose_mode(Function& thread) {
  CompileOptions options = read_options(thread);
  if (options.cpu.mode == CpuMode::scalar) return "";
  std::string reason = reason_to_stay_scalar(thread);
  if (!reason.empty()) options.cpu.mode = CpuMode::scalar;
  write_options(thread, options);
  return reason;
}

}  // namespace heddle::compiler::cpu
