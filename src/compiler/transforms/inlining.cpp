#include "compiler/transforms/inlining.h"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

#include "compiler/analysis/call_graph.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

// The most instructions that inlining one function may add. A call that remains runs one thread at a time, so the limit
// is generous: it only bounds the compile time of code that would grow exponentially.
constexpr double kGrowthLimit = 20000;
constexpr unsigned kAlwaysSmall = 50;

/// Promotes locals and folds constants, and leaves all other memory alone. Most of LLVM's passes would merge or move
/// the accesses through which lanes exchange values, before order_lanes has seen them.
void simplify(Function& function, LlvmPasses& passes) {
  passes.run(function, "sroa<modify-cfg>,sccp,instsimplify");
  removeUnreachableBlocks(function);
  for (BasicBlock& block : make_early_inc_range(function)) MergeBlockIntoPredecessor(&block);
}

void inline_primitive(Function* primitive) {
  if (primitive == nullptr || primitive->isDeclaration()) return;
  for (CallInst* call : calls_to(*primitive->getParent(), primitive->getName())) {
    InlineFunctionInfo unused;
    InlineFunction(*call, unused);
  }
  primitive->eraseFromParent();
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
    // Atomics count too, since their orders and scopes become constants only by inlining.
    return (is_primitive(name) && !is_position(name)) || (name.starts_with("llvm.") && call->isConvergent());
  });
}

/// Whether the function has an atomic or volatile access. Unless it is inlined, the analyses cannot see what the access
/// is used for.
bool has_visible_access(Function& function) {
  return any_of(instructions(function),
                [](const Instruction& access) { return access.isAtomic() || access.isVolatile(); });
}

bool calls_itself(Function& function) {
  return any_of(instructions(function), [&](const Instruction& call) { return defined_callee(call) == &function; });
}

void turn_tail_calls_into_loop(Function& function, LlvmPasses& passes) {
  // Each inlined call leaves a block that only forwards its result, and that hides a tail call before it.
  for (BasicBlock& block : make_early_inc_range(drop_begin(function))) {
    const auto* branch = dyn_cast<BranchInst>(block.getFirstNonPHIOrDbg());
    if (branch != nullptr && branch->isUnconditional()) TryToSimplifyUncondBranchFromEmptyBlock(&block);
  }
  passes.run(function, "tailcallelim");
}

}  // namespace

void inline_into_kernel(Function& kernel, LlvmPasses& passes) {
  inline_primitive(kernel.getParent()->getFunction(kWarpSize));  // It is a constant.
  const std::vector<Function*> order = callees_first(kernel);
  const DenseSet<Function*> recursive = recursive_functions(*kernel.getParent());
  DenseMap<Function*, double> copies = count_copies(order);
  DenseSet<Function*> inlined;
  for (Function* function : order) {
    for (CallInst* call : instructions_of<CallInst>(*function)) {
      InlineFunctionInfo unused;
      if (inlined.contains(defined_callee(*call))) InlineFunction(*call, unused);
    }
    if (!function->hasOptNone()) simplify(*function, passes);
    const bool is_cooperative = is_collective(*function) || has_visible_access(*function);
    if (function->hasOptNone()) {
      if (is_cooperative && !recursive.contains(function)) inlined.insert(function);
      continue;
    }
    // A function that waits by calling itself must become a loop, or it would run out of stack. Mutually recursive
    // functions get here too, once the others have been inlined into the last of them.
    if (is_cooperative && calls_itself(*function)) turn_tail_calls_into_loop(*function, passes);
    if (calls_itself(*function)) continue;
    const unsigned size = function->getInstructionCount();
    if (size <= kAlwaysSmall || size * (copies[function] - 1) <= kGrowthLimit || is_collective(*function)) {
      inlined.insert(function);
    } else {
      function->addFnAttr(Attribute::NoInline);
    }
  }
  // Simplify again: a local whose address was stored in another local, as in a lambda's captures, can be promoted only
  // after that other local has been.
  if (!kernel.hasOptNone()) simplify(kernel, passes);
  keep_only_reachable(kernel);
}

void inline_primitives(Module& module) {
  for (Function& function : make_early_inc_range(module)) {
    if (is_primitive(function.getName())) inline_primitive(&function);
  }
}

}  // namespace heddle::compiler
