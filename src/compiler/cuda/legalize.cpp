#include "compiler/cuda/legalize.h"

#include "abi/cuda_kernel.h"
#include "compiler/ir/helpers.h"
#include "support/format.h"

namespace heddle::compiler::cuda {
using namespace llvm;

namespace abi = heddle::cuda;

void settle_names(Function& kernel) {
  unsigned count = 0;
  for (GlobalObject& object : kernel.getParent()->global_objects()) {
    object.setComdat(nullptr);
    object.setSection("");
    if (&object == &kernel || (isa<Function>(object) && object.isDeclaration())) continue;
    // A variable that the runtime holds must stay external, or the optimiser would split it or drop it.
    const auto* variable = dyn_cast<GlobalVariable>(&object);
    const bool is_outside = object.isDeclaration() || (variable != nullptr && variable->isExternallyInitialized());
    object.setLinkage(is_outside ? GlobalValue::ExternalLinkage : GlobalValue::InternalLinkage);
    object.setName(format("heddle_{}_{}", count++, abi::entry_name(object.getName().str())));
  }
  kernel.setName(abi::entry_name(kernel.getName().str()));
}

void widen_empty_parameters(Function& kernel) {
  for (Argument& parameter : kernel.args()) {
    if (!parameter.hasByValAttr() || !parameter.getParamByValType()->isEmptyTy()) continue;
    LLVMContext& context = kernel.getContext();
    parameter.removeAttr(Attribute::ByVal);
    parameter.addAttr(Attribute::getWithByValType(context, ArrayType::get(Type::getInt8Ty(context), 1)));
  }
}

void define_remainders_by_zero(Module& module) {
  for (BinaryOperator* remainder : instructions_of<BinaryOperator>(module)) {
    if (remainder->getOpcode() != Instruction::URem && remainder->getOpcode() != Instruction::SRem) continue;
    Value* divisor = remainder->getOperand(1);
    if (isa<Constant>(divisor)) continue;
    IRBuilder<> builder(remainder);
    // The divisor must be replaced too, or LLVM would conclude from the operation that it is not zero.
    Value* is_zero = builder.CreateIsNull(divisor);
    Value* plain = builder.CreateBinOp(remainder->getOpcode(), remainder->getOperand(0),
                                       builder.CreateSelect(is_zero, ConstantInt::get(divisor->getType(), 1), divisor));
    replace(remainder, builder.CreateSelect(is_zero, remainder->getOperand(0), plain));
  }
}

void free_pure_assembly(Module& module) {
  for (CallInst* call : instructions_of<CallInst>(module)) {
    if (!call->isInlineAsm() || !call->doesNotAccessMemory()) continue;
    call->setNotConvergent();
    call->addFnAttr(Attribute::WillReturn);
  }
}

}  // namespace heddle::compiler::cuda
