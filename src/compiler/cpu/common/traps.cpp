#include "compiler/cpu/common/traps.h"

#include <llvm/IR/IRBuilder.h>

#include "compiler/ir/helpers.h"

namespace heddle::compiler::cpu {
using namespace llvm;

void lower_traps(Module& module) {
  for (CallInst* call : instructions_of<CallInst>(module)) {
    const bool is_trap =
        is_contained({Intrinsic::trap, Intrinsic::debugtrap, Intrinsic::ubsantrap}, call->getIntrinsicID());
    // A call through the wrong function type fails, as it does when it is made through a pointer.
    const bool is_miscast = isa<Function>(call->getCalledOperand()) && call->getCalledFunction() == nullptr;
    if (!is_trap && !is_miscast) continue;
    IRBuilder<> builder(call);
    builder.CreateCall(module.getOrInsertFunction("heddle_cpu_abort", builder.getVoidTy(), builder.getPtrTy()),
                       ConstantPointerNull::get(builder.getPtrTy()));
    replace(call, call->use_empty() ? nullptr : Constant::getNullValue(call->getType()));
  }
}

}  // namespace heddle::compiler::cpu
