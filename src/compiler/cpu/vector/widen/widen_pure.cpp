// Widens instructions that have no side effects.
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicInst.h>

#include "compiler/cpu/common/estimates.h"
#include "compiler/cpu/vector/widen/widen.h"
#include "compiler/ir/helpers.h"

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

// Folds the instruction at once, since a shuffle is cheap only if its source lanes are already constants when it is
// widened.
Value* simplified(Instruction* instruction) {
  Value* simpler = simplifyInstruction(instruction, SimplifyQuery(instruction->getDataLayout()));
  if (simpler == nullptr) return instruction;
  instruction->eraseFromParent();
  return simpler;
}

/// Computes the scalars of a strided value, one for each row's first lane. That lane may be inactive, so the
/// computation cannot rely on flags such as nsw.
class StridedScalars {
 public:
  StridedScalars(Instruction& instruction, Lanes& lanes)
      : instruction_(instruction), lanes_(lanes), builder_(lanes.builder()) {}

  Form build() {
    Form form{.check = builder_.getTrue()};
    for (Value* operand : instruction_.operands()) form.check = both(form.check, lanes_.check(operand));
    const Derivation::Rule rule = lanes_.divergence().rule(instruction_);
    for (row_ = 0; row_ < lanes_.layout().rows(); ++row_) {
      form.scalars.push_back(rule == Derivation::extend_leaves ? extended(instruction_.getOperand(0)) : at_column(0));
      if (rule == Derivation::test_ends)
        form.check = both(form.check, builder_.CreateFreeze(ends_agree(form.scalars.back())));
    }
    return form;
  }

 private:
  Value* both(Value* a, Value* b) {
    return a == builder_.getTrue() || a == b ? b : b == builder_.getTrue() ? a : builder_.CreateAnd(a, b);
  }

  Value* advance(Value* first, int64_t stride, unsigned columns) {
    if (stride == 0 || columns == 0) return first;
    return builder_.CreateAdd(first, ConstantInt::get(first->getType(), uint64_t(stride) * columns, false, true));
  }

  Value* operand_at(Value* operand, unsigned column) {
    return advance(lanes_.scalar(operand, row_), lanes_.shape(operand).stride, column);
  }

  Value* at_column(unsigned column) {
    const auto* disjoint = dyn_cast<PossiblyDisjointInst>(&instruction_);
    if (disjoint != nullptr && disjoint->isDisjoint()) {
      return builder_.CreateAdd(operand_at(instruction_.getOperand(0), column),
                                operand_at(instruction_.getOperand(1), column));
    }
    Instruction* own = lanes_.copy(instruction_, [&](Value* operand) { return operand_at(operand, column); });
    own->dropPoisonGeneratingAnnotations();
    if (!isa<ZExtInst>(own) || !reads_signed(instruction_)) return simplified(own);
    // For the active lanes, which are not negative, sext equals this zext. It also keeps the stride if an inactive
    // first lane is negative.
    Value* narrow = own->getOperand(0);
    own->eraseFromParent();
    return builder_.CreateSExt(narrow, instruction_.getType());
  }

  // Tests that the stride holds along a row. Each such operation is monotonic unless its operand wraps, so only the two
  // ends need testing.
  Value* ends_agree(Value* first) {
    const unsigned last = lanes_.layout().row_lanes - 1;
    Value* agree = builder_.CreateICmpEQ(at_column(last), advance(first, lanes_.shape(&instruction_).stride, last));
    if (isa<CastInst>(instruction_)) return agree;
    for (Value* operand : instruction_.operands()) {
      const int64_t stride = lanes_.shape(operand).stride;
      if (stride == 0) continue;
      Value* low = operand_at(operand, stride > 0 ? 0 : last);
      Value* high = operand_at(operand, stride > 0 ? last : 0);
      agree = builder_.CreateAnd(
          agree, builder_.CreateICmp(reads_signed(instruction_) ? CmpInst::ICMP_SLT : CmpInst::ICMP_ULT, low, high));
    }
    return agree;
  }

  Value* extended(Value* value) {
    const Shape shape = lanes_.shape(value);
    if (shape.stride == 0 || stays_in_low_bits(shape, lanes_.layout().row_lanes)) {
      return builder_.CreateIntCast(lanes_.scalar(value, row_), instruction_.getType(), reads_signed(instruction_));
    }
    const auto* operation = cast<BinaryOperator>(value);
    const Instruction::BinaryOps opcode =
        operation->getOpcode() == Instruction::Or ? Instruction::Add : operation->getOpcode();
    return builder_.CreateBinOp(opcode, extended(operation->getOperand(0)), extended(operation->getOperand(1)));
  }

  Instruction& instruction_;
  Lanes& lanes_;
  IRBuilder<>& builder_;
  unsigned row_ = 0;
};

// x86 has no vector division of integers, but a division of doubles is exact enough for 32-bit ones. So is a
// multiplication by the reciprocal, once 0.5 is added to the dividend, and that is quicker for a uniform divisor.
Value* divide_by_doubles(Instruction& division, Value* dividend, bool is_signed, Lanes& lanes) {
  IRBuilder<>& builder = lanes.builder();
  const auto to_double = [&](Value* value) {
    Type* type = value->getType()->getWithNewType(builder.getDoubleTy());
    value = builder.CreateIntCast(value, type->getWithNewType(builder.getInt32Ty()), is_signed);
    return is_signed ? builder.CreateSIToFP(value, type) : builder.CreateUIToFP(value, type);
  };
  Value* divisor = division.getOperand(1);
  Value* real = to_double(dividend);
  if (lanes.shape(divisor).is_uniform()) {
    Value* half = ConstantFP::get(real->getType(), 0.5);
    Value* reciprocal = builder.CreateFDiv(ConstantFP::get(builder.getDoubleTy(), 1), to_double(lanes.scalar(divisor)));
    real = builder.CreateFMul(builder.CreateFAdd(real, is_signed ? builder.CreateCopySign(half, real) : half),
                              lanes.splat(reciprocal));
  } else {
    real = builder.CreateFDiv(real, to_double(lanes.vector(divisor)));
  }
  Type* words = lanes.wide(builder.getInt32Ty());
  Value* quotient =
      builder.CreateIntCast(is_signed ? builder.CreateFPToSI(real, words) : builder.CreateFPToUI(real, words),
                            dividend->getType(), is_signed);
  if (division.getOpcode() == Instruction::SDiv || division.getOpcode() == Instruction::UDiv) return quotient;
  return builder.CreateSub(dividend, builder.CreateMul(quotient, lanes.vector(divisor)));
}

Leaves widen_division(Instruction& division, Lanes& lanes) {
  IRBuilder<>& builder = lanes.builder();
  Value* dividend = lanes.vector(division.getOperand(0));
  if (division.getType()->getIntegerBitWidth() <= 32)
    return {divide_by_doubles(division, dividend, reads_signed(division), lanes)};
  // 64-bit operands are usually indices that fit in 32 bits.
  Value* high_bits = builder.CreateLShr(builder.CreateOr(dividend, lanes.vector(division.getOperand(1))), 32);
  Value* any_large = lanes.any(lanes.where(builder.CreateFreeze(builder.CreateIsNotNull(high_bits))));
  return lanes.either(
      builder.CreateNot(any_large), [&] { return Leaves{divide_by_doubles(division, dividend, false, lanes)}; },
      [&] { return lanes.run_per_lane(division); });
}

/// For an insert or an extract: the index of the member's first leaf among the aggregate's leaves. Nothing for any
/// other instruction, or if the index is not a valid constant.
std::optional<size_t> first_leaf(const Instruction& instruction) {
  if (isa<ExtractElementInst, InsertElementInst>(instruction)) {
    const auto* index = dyn_cast<ConstantInt>(instruction.getOperand(instruction.getNumOperands() - 1));
    const bool is_inside =
        index != nullptr && index->getValue().ult(leaf_types(instruction.getOperand(0)->getType()).size());
    return is_inside ? std::optional(index->getZExtValue()) : std::nullopt;
  }
  if (!isa<ExtractValueInst, InsertValueInst>(instruction)) return std::nullopt;
  size_t first = 0;
  Type* type = instruction.getOperand(0)->getType();
  for (const unsigned index : isa<ExtractValueInst>(instruction) ? cast<ExtractValueInst>(instruction).getIndices()
                                                                 : cast<InsertValueInst>(instruction).getIndices()) {
    for (unsigned earlier = 0; earlier < index; ++earlier)
      first += leaf_types(ExtractValueInst::getIndexedType(type, earlier)).size();
    type = ExtractValueInst::getIndexedType(type, index);
  }
  return first;
}

Leaves widen_member_access(Instruction& instruction, size_t first, Lanes& lanes) {
  Leaves whole = lanes.leaves(instruction.getOperand(0));
  if (isa<ExtractValueInst, ExtractElementInst>(instruction)) {
    return Leaves(ArrayRef(whole).slice(first, leaf_types(instruction.getType()).size()));
  }
  llvm::copy(lanes.leaves(instruction.getOperand(1)), whole.begin() + first);
  return whole;
}

Leaves widen_intrinsic(CallInst& call, Lanes& lanes) {
  const Intrinsic::ID id = call.getIntrinsicID();
  if (!isTriviallyVectorizable(id) && !isa<WithOverflowInst>(call)) return lanes.run_per_lane(call);
  SmallVector<Value*> arguments;
  for (auto [index, argument] : enumerate(call.args())) {
    const bool stays_scalar = isVectorIntrinsicWithScalarOpAtArg(id, index, nullptr);
    if (stays_scalar && !lanes.shape(argument).is_uniform()) return lanes.run_per_lane(call);
    arguments.push_back(stays_scalar ? lanes.scalar(argument) : lanes.vector(argument));
  }
  IRBuilder<>& builder = lanes.builder();
  const auto types = map_to_vector(leaf_types(call.getType()), [&](Type* leaf) -> Type* { return lanes.wide(leaf); });
  if (!call.getType()->isStructTy()) {
    return {
        simplified(builder.CreateIntrinsic(types.front(), id, arguments, isa<FPMathOperator>(call) ? &call : nullptr))};
  }
  Value* result = builder.CreateIntrinsic(StructType::get(call.getContext(), types), id, arguments);
  return map_to_vector<4>(seq<unsigned>(types.size()),
                          [&](unsigned index) { return builder.CreateExtractValue(result, index); });
}

Leaves widen_operation(Instruction& instruction, Lanes& lanes) {
  if (const std::optional<size_t> first = first_leaf(instruction))
    return widen_member_access(instruction, *first, lanes);
  const auto is_composite = [](const Value* value) {
    return value->getType()->isAggregateType() || value->getType()->isVectorTy();
  };
  if (any_of(instruction.operands(), is_composite)) return lanes.run_per_lane(instruction);
  if (callee_name(instruction) == kEstimateRsqrt)
    return {lanes.machine().estimate_rsqrt(lanes.builder(), lanes.vector(instruction.getOperand(0)))};
  if (auto* call = dyn_cast<CallInst>(&instruction)) return widen_intrinsic(*call, lanes);
  if (is_composite(&instruction)) return lanes.run_per_lane(instruction);
  if (instruction.isIntDivRem() && !isa<Constant>(instruction.getOperand(1))) return widen_division(instruction, lanes);

  // A non-negative zext becomes a sext, which a gather can fold into its signed 32-bit index.
  if (isa<ZExtInst>(instruction) && instruction.hasNonNeg()) {
    return {lanes.builder().CreateSExt(lanes.vector(instruction.getOperand(0)), lanes.wide(instruction.getType()))};
  }
  Instruction* wide = lanes.copy(instruction, [&](Value* operand) {
    const bool may_stay_scalar = isa<GetElementPtrInst>(instruction) && lanes.shape(operand).is_uniform();
    return may_stay_scalar ? lanes.scalar(operand) : lanes.vector(operand);
  });
  wide->mutateType(lanes.wide(instruction.getType()));
  return {simplified(wide)};
}

}  // namespace

Form widen_pure(Instruction& instruction, Lanes& lanes) {
  const StringRef name = callee_name(instruction);
  Form form;
  if (name == kRow || name == kColumn) {
    for (unsigned row = 0; row < lanes.layout().rows(); ++row)
      form.scalars.push_back(lanes.builder().getInt32(name == kRow ? row : 0));
    return form;
  }
  const Shape shape = lanes.shape(&instruction);
  if (shape.is_uniform() &&
      all_of(instruction.operands(), [&](Value* operand) { return lanes.shape(operand).is_uniform(); })) {
    return {.scalars = {simplified(lanes.copy(instruction, [&](Value* operand) { return lanes.scalar(operand); }))}};
  }
  if (shape.has_scalars()) form = StridedScalars(instruction, lanes).build();
  if (shape.needs_lanes()) form.leaves = widen_operation(instruction, lanes);
  return form;
}

}  // namespace heddle::compiler::cpu
