#include "compiler/cpu/common/fusion.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

#include "compiler/ir/helpers.h"

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

Instruction* fusable_product(Value* value) {
  auto* product = dyn_cast<Instruction>(value);
  return product != nullptr && product->getOpcode() == Instruction::FMul && product->hasAllowContract() ? product
                                                                                                        : nullptr;
}

void fuse(Instruction& sum) {
  Instruction* left = fusable_product(sum.getOperand(0));
  Instruction* right = fusable_product(sum.getOperand(1));
  if (left == nullptr && right == nullptr) return;
  const bool take_left = left != nullptr && (right == nullptr || left->hasOneUse() || !right->hasOneUse());
  Instruction* product = take_left ? left : right;
  IRBuilder<> builder(&sum);
  Value* factor = product->getOperand(0);
  Value* addend = sum.getOperand(take_left ? 1 : 0);
  if (sum.getOpcode() == Instruction::FSub) {
    Value*& negated = take_left ? addend : factor;
    negated = builder.CreateFNeg(negated);
  }
  replace(&sum, builder.CreateFMA(factor, product->getOperand(1), addend));
}

}  // namespace

void fuse_multiply_adds(Function& function, bool has_fma) {
  for (Instruction* instruction : instructions_of(function)) {
    // A half's FMA would go through float on a CPU, and so be rounded twice.
    const bool can_fuse = has_fma && instruction->getType()->getScalarSizeInBits() >= 32;
    const auto* intrinsic = dyn_cast<IntrinsicInst>(instruction);
    if (intrinsic != nullptr && intrinsic->getIntrinsicID() == Intrinsic::fmuladd) {
      IRBuilder<> builder(instruction);
      Value* a = intrinsic->getArgOperand(0);
      Value* b = intrinsic->getArgOperand(1);
      Value* c = intrinsic->getArgOperand(2);
      replace(instruction, can_fuse ? builder.CreateFMA(a, b, c) : builder.CreateFAdd(builder.CreateFMul(a, b), c));
    } else if (is_contained({Instruction::FAdd, Instruction::FSub}, instruction->getOpcode())) {
      if (can_fuse && instruction->hasAllowContract()) fuse(*instruction);
    }
  }
  for (Instruction& instruction : instructions(function)) {
    if (isa<FPMathOperator>(instruction)) instruction.setHasAllowContract(false);
  }
}

void drop_fast_math(Function& function) {
  for (Instruction& instruction : instructions(function)) {
    if (isa<FPMathOperator>(instruction)) instruction.copyFastMathFlags(FastMathFlags());
  }
}

}  // namespace heddle::compiler::cpu
