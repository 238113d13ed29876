#include "compiler/cpu/arithmetic.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

#include <cmath>

#include "compiler/common/ir.h"

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

// The test looks at the divisor alone, so that a divisor which all threads share stays shared.
void guard_division(BinaryOperator& division) {
  const auto* constant = dyn_cast<ConstantInt>(division.getOperand(1));
  if (constant != nullptr && !constant->isZero() && !constant->isMinusOne()) return;
  IRBuilder<> builder(&division);
  Value* divisor = builder.CreateFreeze(division.getOperand(1));
  Constant* one = ConstantInt::get(division.getType(), 1);
  const bool is_signed = division.getOpcode() == Instruction::SDiv || division.getOpcode() == Instruction::SRem;
  Value* traps =
      is_signed ? builder.CreateICmpULE(builder.CreateAdd(divisor, one), one) : builder.CreateIsNull(divisor);
  Value* result =
      builder.CreateBinOp(division.getOpcode(), division.getOperand(0), builder.CreateSelect(traps, one, divisor));
  if (division.getOpcode() == Instruction::SDiv) {
    result = builder.CreateSelect(traps, builder.CreateNeg(result), result);
  }
  replace(&division, result);
}

void guard_shift(BinaryOperator& shift) {
  const unsigned bits = shift.getType()->getScalarSizeInBits();
  if (isa<Constant>(shift.getOperand(1)) || bits < 32 || !isPowerOf2_32(bits)) return;
  shift.setOperand(1, IRBuilder<>(&shift).CreateAnd(shift.getOperand(1), bits - 1));
  shift.dropPoisonGeneratingFlags();
}

// LLVM's saturating intrinsics would be split into lanes. A narrow result is cut from a 32-bit one, as on a GPU.
void guard_conversion(CastInst& conversion) {
  IRBuilder<> builder(&conversion);
  Value* real = conversion.getOperand(0);
  if (real->getType()->getScalarSizeInBits() < 32) {
    real = builder.CreateFPExt(real, real->getType()->getWithNewType(builder.getFloatTy()));
  }
  const unsigned own_bits = conversion.getType()->getScalarSizeInBits();
  const unsigned bits = std::max(own_bits, 32U);
  Type* type = conversion.getType()->getWithNewBitWidth(bits);
  const bool is_signed = conversion.getOpcode() == Instruction::FPToSI;
  const auto constant = [&](double value) { return ConstantFP::get(real->getType(), value); };
  const double limit = std::ldexp(1, int(bits) - int(is_signed));

  Constant* lowest = constant(is_signed ? -limit : 0);
  Value* clamped = builder.CreateSelect(builder.CreateFCmpOGT(real, lowest), real, lowest);
  Value* result;
  if (own_bits < 32) {
    // Every value that fits the result fits a signed conversion, which is the cheap one.
    Constant* highest = constant(0x1p31 - 128);
    result =
        builder.CreateFPToSI(builder.CreateSelect(builder.CreateFCmpOLT(clamped, highest), clamped, highest), type);
  } else {
    result = builder.CreateSelect(
        builder.CreateFCmpOGE(real, constant(limit)),
        ConstantInt::get(type, is_signed ? APInt::getSignedMaxValue(bits) : APInt::getMaxValue(bits)),
        builder.CreateCast(conversion.getOpcode(), clamped, type));
    if (is_signed)
      result = builder.CreateSelect(builder.CreateFCmpUNO(real, real), Constant::getNullValue(type), result);
  }
  replace(&conversion, builder.CreateTrunc(result, conversion.getType()));
}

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

void make_arithmetic_total(Function& function) {
  for (Instruction* instruction : instructions_of(function)) {
    if (instruction->isIntDivRem()) {
      guard_division(*cast<BinaryOperator>(instruction));
    } else if (instruction->isShift()) {
      guard_shift(*cast<BinaryOperator>(instruction));
    } else if (isa<FPToSIInst, FPToUIInst>(instruction)) {
      guard_conversion(*cast<CastInst>(instruction));
    }
  }
}

void fuse_multiply_adds(Function& function, bool has_fma) {
  for (Instruction* instruction : instructions_of(function)) {
    // The CPU would round a half's result twice.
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

}  // namespace heddle::compiler::cpu
