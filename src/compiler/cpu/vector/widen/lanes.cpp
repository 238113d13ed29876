#include "compiler/cpu/vector/widen/lanes.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/MDBuilder.h>

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

SmallVector<Type*> member_types(Type* type) {
  if (auto* structure = dyn_cast<StructType>(type)) return SmallVector<Type*>(structure->elements());
  if (auto* array = dyn_cast<ArrayType>(type))
    return SmallVector<Type*>(array->getNumElements(), array->getElementType());
  auto* vector = cast<FixedVectorType>(type);
  return SmallVector<Type*>(vector->getNumElements(), vector->getElementType());
}

bool is_leaf(const Type* type) { return !type->isAggregateType() && !type->isVectorTy(); }

}  // namespace

SmallVector<Type*, 4> leaf_types(Type* type) {
  if (type->isVoidTy()) return {};
  if (is_leaf(type)) return {type};
  SmallVector<Type*, 4> types;
  for (Type* member : member_types(type)) append_range(types, leaf_types(member));
  return types;
}

Type* addressable(Type* type) {
  return type->isIntegerTy() ? IntegerType::get(type->getContext(), std::max(8U, bit_ceil(type->getIntegerBitWidth())))
                             : type;
}

Value* join_leaves(IRBuilderBase& builder, Type* type, ArrayRef<Value*> members) {
  if (is_leaf(type)) return members.front();
  Value* whole = PoisonValue::get(type);
  for (auto [index, member_type] : enumerate(member_types(type))) {
    const size_t count = leaf_types(member_type).size();
    Value* member = join_leaves(builder, member_type, members.take_front(count));
    members = members.drop_front(count);
    whole = type->isVectorTy() ? builder.CreateInsertElement(whole, member, index)
                               : builder.CreateInsertValue(whole, member, index);
  }
  return whole;
}

Lanes::Lanes(Function& function, const Divergence& divergence, const Layout& layout, const Machine& machine)
    : function_(function),
      divergence_(divergence),
      layout_(layout),
      machine_(machine),
      builder_(function.getContext()) {}

Value* Lanes::scalar(Value* value, unsigned row) {
  if (!isa<Instruction>(value)) return value;
  const Form& form = forms_.at(value);
  return form.scalars[form.scalars.size() == 1 ? 0 : row];
}

Value* Lanes::check(Value* value) { return shape(value).is_checked ? forms_.at(value).check : builder_.getTrue(); }

// The vector of a uniform or strided value is built where it is used, so that it never stays in registers for long.
Leaves Lanes::leaves(Value* value) {
  const Shape own = shape(value);
  if (own.needs_lanes()) return forms_.at(value).leaves;
  if (!own.is_uniform()) return {build_strided(forms_.at(value), own.stride)};
  return map_to_vector<4>(split(scalar(value)), [this](Value* member) { return splat(member); });
}

Value* Lanes::build_strided(const Form& form, int64_t stride) {
  if (stride == 0) return spread(form.scalars);
  Type* type = form.scalars.front()->getType();
  SmallVector<Constant*> steps;
  for (unsigned lane = 0; lane < layout_.width; ++lane) {
    steps.push_back(ConstantInt::get(type->isPointerTy() ? builder_.getInt64Ty() : type,
                                     uint64_t(stride) * (lane % layout_.row_lanes), false, /*ImplicitTrunc=*/true));
  }
  if (!type->isPointerTy()) return builder_.CreateAdd(spread(form.scalars), ConstantVector::get(steps));
  return builder_.CreatePtrAdd(layout_.rows() == 1 ? form.scalars.front() : spread(form.scalars),
                               ConstantVector::get(steps));
}

Value* Lanes::test_stride(const Form& form, int64_t stride) {
  Value* differs = builder_.CreateICmpNE(form.leaves.front(), build_strided(form, stride));
  return builder_.CreateNot(any(where(builder_.CreateFreeze(differs))));
}

Instruction* Lanes::copy(const Instruction& instruction, function_ref<Value*(Value*)> operand) {
  Instruction* result = instruction.clone();
  for (Use& use : result->operands()) use.set(operand(use.get()));
  // Metadata that is true of one thread, alias scopes above all, may be false for a vector of threads.
  result->dropUnknownNonDebugMetadata();
  if (isa<CallInst>(result)) result->dropUBImplyingAttrsAndMetadata();
  return builder_.Insert(result);
}

Value* Lanes::bits(Value* mask) {
  const unsigned count = cast<FixedVectorType>(mask->getType())->getNumElements();
  return builder_.CreateBitCast(mask, builder_.getIntNTy(count));
}

Value* Lanes::slice(Value* vector, unsigned first, unsigned count) {
  if (count == cast<FixedVectorType>(vector->getType())->getNumElements()) return vector;
  return builder_.CreateShuffleVector(vector, createSequentialMask(first, count, 0));
}

Value* Lanes::concatenate(ArrayRef<Value*> vectors) {
  return vectors.size() == 1 ? vectors.front() : concatenateVectors(builder_, vectors);
}

Value* Lanes::spread(ArrayRef<Value*> row_scalars) {
  if (all_equal(row_scalars)) return splat(row_scalars.front());
  if (row_scalars.front()->getType()->isIntegerTy(1)) {
    // A mask is built as an integer, since LLVM would insert i1 lanes one by one.
    Value* lane_bits = builder_.getIntN(layout_.width, 0);
    const unsigned count = layout_.row_lanes;
    for (auto [row, is_set] : enumerate(row_scalars)) {
      Value* own = builder_.getInt(APInt::getBitsSet(layout_.width, row * count, (row + 1) * count));
      lane_bits = builder_.CreateOr(
          builder_.CreateSelect(builder_.CreateFreeze(is_set), own, builder_.getIntN(layout_.width, 0)), lane_bits);
    }
    return builder_.CreateBitCast(lane_bits, wide(builder_.getInt1Ty()));
  }
  return concatenate(
      map_to_vector(row_scalars, [this](Value* row) { return builder_.CreateVectorSplat(layout_.row_lanes, row); }));
}

Leaves Lanes::split(Value* scalar) {
  Type* type = scalar->getType();
  if (is_leaf(type)) return {scalar};
  Leaves members;
  for (unsigned index = 0, count = member_types(type).size(); index < count; ++index) {
    append_range(members, split(type->isVectorTy() ? builder_.CreateExtractElement(scalar, index)
                                                   : builder_.CreateExtractValue(scalar, index)));
  }
  return members;
}

Leaves Lanes::either(Value* condition, function_ref<Leaves()> usually, function_ref<Leaves()> otherwise) {
  if (const auto* known = dyn_cast<ConstantInt>(condition)) return known->isOne() ? usually() : otherwise();
  BasicBlock* sides[] = {new_block("usually"), new_block("otherwise")};
  BasicBlock* merge = new_block("merge");
  builder_.CreateCondBr(condition, sides[0], sides[1], MDBuilder(function_.getContext()).createBranchWeights(50, 1));
  Leaves results[2];
  for (const unsigned side : {0, 1}) {
    builder_.SetInsertPoint(sides[side]);
    results[side] = side == 0 ? usually() : otherwise();
    sides[side] = builder_.CreateBr(merge)->getParent();
  }
  builder_.SetInsertPoint(merge);
  Leaves merged;
  for (auto [first, second] : zip_equal(results[0], results[1])) {
    PHINode* phi = builder_.CreatePHI(first->getType(), 2);
    phi->addIncoming(first, sides[0]);
    phi->addIncoming(second, sides[1]);
    merged.push_back(phi);
  }
  return merged;
}

BasicBlock* Lanes::new_block(const Twine& name) { return BasicBlock::Create(function_.getContext(), name, &function_); }

AllocaInst* Lanes::new_variable(Type* type) {
  BasicBlock& entry = function_.getEntryBlock();
  const Align alignment = std::min(function_.getDataLayout().getPrefTypeAlign(type), Align(64));
  return new AllocaInst(type, 0, nullptr, alignment, "", entry.begin());
}

AllocaInst* Lanes::temporary(Type* type, unsigned number) {
  AllocaInst*& memory = temporaries_[{type, number}];
  if (memory == nullptr) {
    memory = new_variable(type);
    memory->setAlignment(function_.getDataLayout().getABITypeAlign(type));
  }
  return memory;
}

}  // namespace heddle::compiler::cpu
