#include "compiler/cpu/common/traps.h"

#include <llvm/IR/IRBuilder.h>

#include "compiler/ir/helpers.h"

namespace heddle::compiler::cpu {
using namespace llvm;

void lower_traps(Module& module) {
  for (CallInst* call : instructions_of<CallInst>(module)) {
    if (!is_contained({Intrinsic::trap, Intrinsic::debugtrap, Intrinsic::ubsantrap}, call->getIntrinsicID())) continue;
    IRBuilder<> builder(call);
    builder.CreateCall(module.getOrInsertFunction("heddle_cpu_abort", builder.getVoidTy(), builder.getPtrTy()),
                       ConstantPointerNull::get(builder.getPtrTy()));
    call->eraseFromParent();
  }
}

}  // namespace heddle::compiler::cpu
