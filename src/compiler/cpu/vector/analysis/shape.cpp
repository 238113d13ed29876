#include "compiler/cpu/vector/analysis/shape.h"

#include <llvm/IR/DataLayout.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include <cmath>

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

constexpr Derivation kVarying{{Shape::varying}};
constexpr unsigned kMaxExtensionDepth = 6;

unsigned bits_of(const Value& value) {
  return value.getType()->isPointerTy() ? 64 : value.getType()->getScalarSizeInBits();
}

class Deriver {
 public:
  Deriver(const Instruction& instruction, ShapeOf shape_of, unsigned row_lanes)
      : instruction_(instruction), shape_of_(shape_of), row_lanes_(row_lanes) {}

  Derivation derive() {
    bool is_constant_along_rows = true;
    for (const Value* operand : instruction_.operands()) {
      const Shape shape = shape_of_(operand);
      if (shape.kind == Shape::varying) return kVarying;
      is_checked_ |= shape.is_checked;
      is_constant_along_rows &= shape.stride == 0;
    }
    Type* type = instruction_.getType();
    if (type->isAggregateType() || type->isVectorTy()) return kVarying;
    if (is_constant_along_rows) return is_checked_ && !type->isIntOrPtrTy() ? kVarying : strided(0);
    if (!type->isIntOrPtrTy() || bits_of(instruction_) > 64) return kVarying;
    return derive_from_strides();
  }

 private:
  Derivation derive_from_strides() {
    switch (instruction_.getOpcode()) {
      case Instruction::Add:
        return strided(stride(0) + stride(1));
      case Instruction::Sub:
        return strided(stride(0) - stride(1));
      case Instruction::Mul:
        return constant() != nullptr ? strided(stride(0) * constant()->getZExtValue()) : kVarying;
      case Instruction::Shl:
        return constant() != nullptr ? strided(stride(0) << (constant()->getZExtValue() & 63)) : kVarying;
      case Instruction::Or:
        if (cast<PossiblyDisjointInst>(instruction_).isDisjoint()) return strided(stride(0) + stride(1));
        [[fallthrough]];
      case Instruction::Xor:
      case Instruction::And:
        return derive_bitwise();
      case Instruction::LShr:
      case Instruction::AShr:
        return derive_right_shift();
      case Instruction::UDiv:
      case Instruction::SDiv:
        return divides_seldom() ? tested(0) : kVarying;
      case Instruction::URem:
      case Instruction::SRem:
        return divides_seldom() ? tested(stride(0)) : kVarying;
      case Instruction::ZExt:
      case Instruction::SExt:
        return derive_extension();
      case Instruction::Trunc:
      case Instruction::PtrToInt:
      case Instruction::IntToPtr:
      case Instruction::AddrSpaceCast:
      case Instruction::Freeze:
        return bits_of(instruction_) <= bits_of(*instruction_.getOperand(0)) ? strided(stride(0)) : kVarying;
      case Instruction::Select:
        return stride(0) == 0 && stride(1) == stride(2) ? strided(stride(1)) : kVarying;
      case Instruction::ICmp:
        return derive_comparison();
      case Instruction::GetElementPtr:
        return derive_address();
      default:
        // A minimum or maximum against a fixed bound leaves most rows unchanged.
        return isa<MinMaxIntrinsic>(instruction_) && (stride(0) == 0 || stride(1) == 0) ? tested(stride(0) + stride(1))
                                                                                        : kVarying;
    }
  }

  Derivation derive_bitwise() {
    if (stride(0) != 0 && stride(1) != 0) return kVarying;
    const unsigned moving = stride(0) != 0 ? 0 : 1;
    const bool is_and = instruction_.getOpcode() == Instruction::And;
    const bool is_aligned = stays_in_low_bits(operand(moving), row_lanes_);
    const unsigned low_bits = span_bits(moving);
    if (is_aligned && operand(1 - moving).aligned_bits >= low_bits) return strided(is_and ? 0 : stride(moving));
    if (constant() == nullptr) return kVarying;
    const APInt& mask = constant()->getValue();
    if (!is_and)
      return mask.isAllOnes() && instruction_.getOpcode() == Instruction::Xor ? strided(-stride(0)) : kVarying;
    if (mask.countr_one() < low_bits) return kVarying;
    return is_aligned ? strided(stride(0)) : mask.isMask() ? tested(stride(0)) : kVarying;
  }

  Derivation derive_right_shift() {
    if (constant() == nullptr) return kVarying;
    const unsigned amount = constant()->getZExtValue() & 63;
    const bool is_aligned = stays_in_low_bits(operand(0), row_lanes_);
    if (unsigned(countr_zero(stride(0))) >= amount) {
      const uint64_t shifted = operand(0).stride >> amount;
      return is_aligned ? strided(shifted) : tested(shifted);
    }
    if (amount < span_bits(0)) return kVarying;
    return is_aligned ? strided(0) : tested(0);
  }

  Derivation derive_extension() {
    if (stays_in_low_bits(operand(0), row_lanes_)) return strided(stride(0));
    if (!is_checked_ && extends_exactly(*instruction_.getOperand(0), 0))
      return strided(stride(0), Derivation::extend_leaves);
    return tested(stride(0));
  }

  bool extends_exactly(const Value& value, unsigned depth) const {
    const Shape shape = shape_of_(&value);
    if (shape.stride == 0 || stays_in_low_bits(shape, row_lanes_)) return true;
    const auto* operation = dyn_cast<BinaryOperator>(&value);
    if (operation == nullptr || depth == kMaxExtensionDepth || !fits(shape.stride, bits_of(value))) return false;
    const bool is_signed = reads_signed(instruction_);
    const auto* disjoint = dyn_cast<PossiblyDisjointInst>(operation);
    const bool cannot_overflow = isa<OverflowingBinaryOperator>(operation)
                                     ? (is_signed ? operation->hasNoSignedWrap() : operation->hasNoUnsignedWrap())
                                     : disjoint != nullptr && disjoint->isDisjoint();
    return cannot_overflow && extends_exactly(*operation->getOperand(0), depth + 1) &&
           extends_exactly(*operation->getOperand(1), depth + 1);
  }

  // A comparison is constant along a row if the bound cannot fall inside it, as for `threadIdx.x < 64` in rows of 32.
  Derivation derive_comparison() {
    const auto& comparison = cast<ICmpInst>(instruction_);
    if (comparison.isEquality() || stride(1) != 0 || !stays_in_low_bits(operand(0), row_lanes_)) return kVarying;
    const CmpInst::Predicate predicate = comparison.getPredicate();
    unsigned bound_bits = operand(1).aligned_bits;
    if (ICmpInst::isGT(predicate) || ICmpInst::isLE(predicate))
      bound_bits = constant() != nullptr ? constant()->getValue().countr_one() : 0;
    return bound_bits >= span_bits(0) ? strided(0) : kVarying;
  }

  Derivation derive_address() {
    uint64_t total = stride(0);
    for (auto step = gep_type_begin(instruction_); step != gep_type_end(instruction_); ++step) {
      const uint64_t own = shape_of_(step.getOperand()).stride;
      if (own == 0) continue;
      if (bits_of(*step.getOperand()) != 64) return kVarying;
      total += own * step.getSequentialElementStride(instruction_.getDataLayout());
    }
    return strided(total);
  }

  bool divides_seldom() const {
    return stride(1) == 0 && (constant() == nullptr || constant()->getValue().getActiveBits() > span_bits(0));
  }

  /// Whether a row spans at most half the type's range, so that its two ends show whether it wraps.
  bool fits(int64_t step, unsigned bits) const {
    return std::abs(double(step)) * row_lanes_ <= std::ldexp(1, int(bits) - 1);
  }

  Derivation strided(uint64_t step, Derivation::Rule rule = Derivation::first_lane) const {
    const int64_t wrapped = step == 0 ? 0 : SignExtend64(step, bits_of(instruction_));
    return {{.kind = Shape::strided, .is_checked = is_checked_ || rule == Derivation::test_ends, .stride = wrapped},
            rule};
  }

  Derivation tested(uint64_t step) const {
    const bool all_fit = all_of(instruction_.operands(),
                                [&](const Value* value) { return fits(shape_of_(value).stride, bits_of(*value)); });
    return all_fit ? strided(step, Derivation::test_ends) : kVarying;
  }

  Shape operand(unsigned index) const { return shape_of_(instruction_.getOperand(index)); }
  uint64_t stride(unsigned index) const { return operand(index).stride; }
  unsigned span_bits(unsigned index) const {
    return bit_width(uint64_t(std::abs(operand(index).stride)) * (row_lanes_ - 1));
  }
  const ConstantInt* constant() const { return dyn_cast<ConstantInt>(instruction_.getOperand(1)); }

  const Instruction& instruction_;
  ShapeOf shape_of_;
  unsigned row_lanes_;
  bool is_checked_ = false;
};

}  // namespace

Shape meet(const Shape& a, const Shape& b) {
  if (a.kind == Shape::unknown) return b;
  if (b.kind == Shape::unknown) return a;
  if (a.kind == Shape::varying || b.kind == Shape::varying || a.stride != b.stride) return {Shape::varying};
  return {std::max(a.kind, b.kind), a.is_checked || b.is_checked, std::min(a.aligned_bits, b.aligned_bits), a.stride};
}

Derivation derive_shape(const Instruction& instruction, ShapeOf shape_of, unsigned row_lanes) {
  return Deriver(instruction, shape_of, row_lanes).derive();
}

uint8_t derive_alignment(const Instruction& instruction, ShapeOf shape_of) {
  if (!instruction.getType()->isIntegerTy()) return 0;
  const auto of = [&](unsigned index) -> unsigned { return shape_of(instruction.getOperand(index)).aligned_bits; };
  const auto amount = [&](unsigned otherwise) -> unsigned {
    const auto* constant = dyn_cast<ConstantInt>(instruction.getOperand(1));
    return constant != nullptr ? constant->getLimitedValue(64) : otherwise;
  };
  const auto limited = [&](unsigned bits) { return uint8_t(std::min({bits, bits_of(instruction) - 1, 63U})); };
  switch (instruction.getOpcode()) {
    case Instruction::Add:
    case Instruction::Sub:
    case Instruction::Or:
    case Instruction::Xor:
      return std::min(of(0), of(1));
    case Instruction::Mul:
      return limited(of(0) + of(1));
    case Instruction::Shl:
      return limited(of(0) + amount(0));
    case Instruction::LShr:
    case Instruction::AShr:
      return of(0) - std::min(of(0), amount(64));
    case Instruction::And:
      return std::max(of(0), of(1));
    case Instruction::Select:
      return std::min(of(1), of(2));
    case Instruction::ZExt:
    case Instruction::SExt:
    case Instruction::Trunc:
    case Instruction::Freeze:
      return limited(of(0));
    default:
      return 0;
  }
}

bool stays_in_low_bits(const Shape& shape, unsigned row_lanes) {
  return shape.stride >= 0 && shape.stride <= INT32_MAX && (shape.stride * (row_lanes - 1)) >> shape.aligned_bits == 0;
}

bool reads_signed(const Instruction& instruction) {
  if (const auto* clamp = dyn_cast<MinMaxIntrinsic>(&instruction)) return clamp->isSigned();
  if (isa<ZExtInst>(instruction)) return instruction.hasNonNeg();
  return is_contained<unsigned>({Instruction::SExt, Instruction::SDiv, Instruction::SRem, Instruction::AShr},
                                instruction.getOpcode());
}

}  // namespace heddle::compiler::cpu
