#include "compiler/transforms/inlining.h"

#include <llvm/Transforms/Utils/Cloning.h>

#include "compiler/analysis/call_graph.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

// In instructions. A call that remains runs one thread at a time, so the limit is generous: it only bounds the
// compile time of code that would grow exponentially.
constexpr double kGrowthLimit = 20000;
constexpr unsigned kAlwaysSmall = 50;

constexpr const char* kSimplify = "sroa<modify-cfg>,early-cse,simplifycfg";

Function* defined_callee(const CallInst& call) {
  Function* callee = call.getCalledFunction();
  return callee != nullptr && !callee->isDeclaration() ? callee : nullptr;
}

/// How many copies of each function there would be if everything were inlined.
DenseMap<Function*, double> count_copies(const std::vector<Function*>& order) {
  DenseMap<Function*, double> copies{{order.back(), 1}};
  for (Function* caller : reverse(order)) {
    const double own = copies[caller];
    for (CallInst* call : instructions_of<CallInst>(*caller)) {
      if (Function* callee = defined_callee(*call)) copies[callee] += own;
    }
  }
  return copies;
}

bool is_collective(Function& function) {
  return any_of(instructions_of<CallInst>(function), [](CallInst* call) {
    const StringRef name = callee_name(*call);
    // Orders and scopes of atomics also become known only by inlining.
    return (is_primitive(name) && !is_position(name)) || (name.starts_with("llvm.") && call->isConvergent());
  });
}

/// A loop that waits for another thread is recognised only where it holds the access.
bool may_wait(Function& function) {
  return any_of(instructions(function),
                [](const Instruction& access) { return access.isAtomic() || access.isVolatile(); });
}

}  // namespace

void inline_into_kernel(Function& kernel, LlvmPasses& passes) {
  const std::vector<Function*> order = callees_first(kernel);
  const DenseSet<Function*> recursive = recursive_functions(*kernel.getParent());
  DenseMap<Function*, double> copies = count_copies(order);
  DenseSet<Function*> inlined;
  for (Function* function : order) {
    for (CallInst* call : instructions_of<CallInst>(*function)) {
      InlineFunctionInfo unused;
      if (inlined.contains(defined_callee(*call))) InlineFunction(*call, unused);
    }
    if (!function->hasOptNone()) passes.run(*function, kSimplify);
    if (recursive.contains(function)) continue;
    if (function->hasOptNone()) {
      if (is_collective(*function) || may_wait(*function)) inlined.insert(function);
      continue;
    }
    const unsigned size = function->getInstructionCount();
    if (size <= kAlwaysSmall || size * (copies[function] - 1) <= kGrowthLimit || is_collective(*function)) {
      inlined.insert(function);
    } else {
      function->addFnAttr(Attribute::NoInline);
    }
  }
  keep_only_reachable(kernel);
}

}  // namespace heddle::compiler
