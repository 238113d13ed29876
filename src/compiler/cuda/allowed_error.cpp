#include "compiler/cuda/allowed_error.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicsNVPTX.h>

#include "compiler/ir/helpers.h"

namespace heddle::compiler::cuda {
using namespace llvm;

void use_allowed_error(Module& module) {
  constexpr float kUlps = 2;  // PTX's bound for both instructions.
  for (Instruction* instruction : instructions_of(module)) {
    const auto* operation = dyn_cast<FPMathOperator>(instruction);
    // Under fast-math, LLVM already picks instructions that are quicker still.
    if (operation == nullptr || !operation->getType()->isFloatTy() || operation->getFPAccuracy() < kUlps ||
        operation->hasApproxFunc())
      continue;
    const bool flushes = instruction->getFunction()->getDenormalMode(APFloat::IEEEsingle()).outputsAreZero();
    IRBuilder<> builder(instruction);
    Value* x = instruction->getOperand(0);
    if (instruction->getOpcode() == Instruction::FDiv) {
      replace(instruction, builder.CreateIntrinsic(flushes ? Intrinsic::nvvm_div_full_ftz : Intrinsic::nvvm_div_full,
                                                   {x, instruction->getOperand(1)}));
    } else if (callee_name(*instruction) == "llvm.sqrt.f32") {
      replace(instruction, builder.CreateIntrinsic(
                               flushes ? Intrinsic::nvvm_sqrt_approx_ftz_f : Intrinsic::nvvm_sqrt_approx_f, {x}));
    }
  }
}

}  // namespace heddle::compiler::cuda
