#include "compiler/cuda/restrict.h"

#include "compiler/cuda/convergence.h"
#include "compiler/ir/execution.h"
#include "compiler/ir/helpers.h"

namespace heddle::compiler::cuda {
using namespace llvm;
namespace {

bool synchronizes(const Instruction& instruction) {
  return is_collective(instruction) || callee_name(instruction) == kOrderLanes || instruction.isAtomic();
}

}  // namespace

void weaken_restrict(Module& module, LlvmPasses& passes) {
  passes.run(module, "cgscc(function-attrs)");
  for (Function& function : module) {
    bool has_synchronization = false;
    for (Instruction& instruction : instructions(function)) {
      if (!synchronizes(instruction)) continue;
      has_synchronization = true;
      // Inlining turns a callee's __restrict__ into this metadata.
      instruction.setMetadata(LLVMContext::MD_noalias, nullptr);
    }
    for (Argument& parameter : function.args()) {
      // Only in a kernel does "read-only" cover all threads. What a callee only reads, its caller may write in another
      // thread.
      const bool stays_unchanged =
          is_kernel(function) && parameter.getType()->isPointerTy() && parameter.onlyReadsMemory();
      if (has_synchronization && !stays_unchanged) parameter.removeAttr(Attribute::NoAlias);
    }
  }
}

}  // namespace heddle::compiler::cuda
