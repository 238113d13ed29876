#include "compiler/transforms/alignment.h"

#include "compiler/ir/helpers.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

/// Passes the parameter with the native alignment, and copies it to a local that has the full alignment.
void copy_to_local(Argument& parameter) {
  Function& function = *parameter.getParent();
  IRBuilder<> builder(&function.getEntryBlock(), function.getEntryBlock().begin());
  AllocaInst* local = builder.CreateAlloca(parameter.getParamByValType());
  local->setAlignment(parameter.getParamAlign().valueOrOne());
  parameter.replaceAllUsesWith(local);
  builder.CreateMemCpy(local, local->getAlign(), &parameter, kNativeAlignment,
                       function.getDataLayout().getTypeAllocSize(local->getAllocatedType()));
  const Attribute native = Attribute::getWithAlignment(function.getContext(), kNativeAlignment);
  parameter.addAttr(native);
  for (CallInst* call : calls_to(*function.getParent(), function.getName()))
    call->addParamAttr(parameter.getArgNo(), native);
}

void realign(AllocaInst* local) {
  IRBuilder<> builder(local);
  const Align alignment = local->getAlign();
  Value* bytes =
      builder.CreateMul(builder.CreateZExt(local->getArraySize(), builder.getInt64Ty()),
                        builder.getInt64(local->getDataLayout().getTypeAllocSize(local->getAllocatedType())));
  AllocaInst* room = builder.CreateAlloca(
      builder.getInt8Ty(), builder.CreateAdd(bytes, builder.getInt64(alignment.value() - kNativeAlignment.value())));
  room->setAlignment(kNativeAlignment);
  local->replaceUsesWithIf(room, [](Use& use) { return cast<Instruction>(use.getUser())->isLifetimeStartOrEnd(); });
  replace(local, build_aligned(builder, room, alignment));
}

}  // namespace

Value* build_aligned(IRBuilderBase& builder, Value* pointer, Align alignment) {
  Value* address =
      builder.CreatePtrToInt(builder.CreateAddrSpaceCast(pointer, builder.getPtrTy()), builder.getInt64Ty());
  // This must be an instruction even for a global's address: an assembler could not evaluate the constant expression.
  Value* negated = builder.Insert(BinaryOperator::CreateNeg(address));
  return builder.CreatePtrAdd(pointer, builder.CreateAnd(negated, alignment.value() - 1));
}

void realign_locals(Module& module) {
  for (Function& function : module) {
    // Code built for a debugger runs on the CPU's own stack, which LLVM aligns, and its variables must not move.
    if (function.empty() || function.hasOptNone()) continue;
    for (Argument& parameter : function.args()) {
      if (parameter.hasByValAttr() && parameter.getParamAlign().valueOrOne() > kNativeAlignment)
        copy_to_local(parameter);
    }
    for (AllocaInst* local : instructions_of<AllocaInst>(function)) {
      if (local->getAlign() > kNativeAlignment) realign(local);
    }
  }
}

}  // namespace heddle::compiler
