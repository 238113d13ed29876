#include "compiler/transforms/total_arithmetic.h"

#include <llvm/IR/IRBuilder.h>

#include <cmath>

#include "compiler/ir/helpers.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

// The guard depends only on the divisor, so that a uniform divisor stays uniform.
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

// This uses compares and selects, because LLVM would scalarise its saturating intrinsics. A result of under 32 bits is
// truncated from a 32-bit one, as on a GPU.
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

}  // namespace heddle::compiler
