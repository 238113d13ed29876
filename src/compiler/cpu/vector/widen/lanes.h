// What the parts of the vectoriser share while they write a chunk's code: each scalar value's vector form, the
// current mask, and idioms over lanes.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include "compiler/cpu/target/machine.h"
#include "compiler/cpu/vector/analysis/divergence.h"

namespace heddle::compiler::cpu {

/// One vector for each scalar member of a value. Most values have one.
using Leaves = llvm::SmallVector<llvm::Value*, 4>;

/// What stands for a value. Its shape says which parts there are.
struct Form {
  llvm::SmallVector<llvm::Value*, 4> scalars;  // One if uniform; one for each row if strided.
  llvm::Value* check = nullptr;                // Whether the stride holds, if it is checked.
  Leaves leaves;                               // If it needs lanes. They are undefined where the mask is off.
};

/// The types of a value's scalar members, in order.
llvm::SmallVector<llvm::Type*, 4> leaf_types(llvm::Type* type);

/// A vector is packed bit by bit, so only these types can be addressed in one. The others are widened in memory.
llvm::Type* addressable(llvm::Type* type);

/// Builds a scalar value of this type from its members.
llvm::Value* join_leaves(llvm::IRBuilderBase& builder, llvm::Type* type, llvm::ArrayRef<llvm::Value*> members);

class Lanes {
 public:
  Lanes(llvm::Function& function, const Divergence& divergence, const Layout& layout, const Machine& machine);

  llvm::IRBuilder<>& builder() { return builder_; }
  const Divergence& divergence() const { return divergence_; }
  const Layout& layout() const { return layout_; }
  const Machine& machine() const { return machine_; }
  Shape shape(const llvm::Value* value) const { return divergence_.shape(value); }
  llvm::VectorType* wide(llvm::Type* type) const { return llvm::FixedVectorType::get(type, layout_.width); }

  llvm::Value* mask() const { return mask_; }
  void set_mask(llvm::Value* mask) { mask_ = mask; }
  llvm::Constant* all_lanes() { return llvm::Constant::getAllOnesValue(wide(builder_.getInt1Ty())); }

  // These take the scalar function's values, and give the new function's.
  void define(const llvm::Value& value, Form form) { forms_[&value] = std::move(form); }
  llvm::Value* scalar(llvm::Value* value, unsigned row = 0);
  llvm::Value* check(llvm::Value* value);
  Leaves leaves(llvm::Value* value);
  llvm::Value* vector(llvm::Value* value) { return leaves(value).front(); }

  /// A copy of `instruction` with the operands that `operand` gives for its own, and no claims about them.
  llvm::Instruction* copy(const llvm::Instruction& instruction, llvm::function_ref<llvm::Value*(llvm::Value*)> operand);

  /// Runs `instruction` for each active lane in turn, from the lowest. `adjust` may replace each copy.
  Leaves run_per_lane(const llvm::Instruction& instruction,
                      llvm::function_ref<llvm::Value*(llvm::Instruction* copy)> adjust = nullptr);

  // The rest take and give the new function's values.
  llvm::Value* splat(llvm::Value* scalar) { return builder_.CreateVectorSplat(layout_.width, scalar); }
  llvm::Value* bits(llvm::Value* mask);
  llvm::Value* any(llvm::Value* mask) { return builder_.CreateIsNotNull(bits(mask)); }
  llvm::Value* all(llvm::Value* mask) { return builder_.CreateIsNull(builder_.CreateNot(bits(mask))); }
  /// The active lanes in which `condition` holds. Its other lanes may be poison.
  llvm::Value* where(llvm::Value* condition) { return builder_.CreateLogicalAnd(mask_, condition); }
  llvm::Value* slice(llvm::Value* vector, unsigned first, unsigned count);
  llvm::Value* concatenate(llvm::ArrayRef<llvm::Value*> vectors);
  /// Each row filled with its scalar.
  llvm::Value* spread(llvm::ArrayRef<llvm::Value*> row_scalars);
  /// Whether the active lanes have the values that the form's scalars and this stride would give them.
  llvm::Value* test_stride(const Form& form, int64_t stride);
  Leaves split(llvm::Value* scalar);
  llvm::Value* join(llvm::Type* type, llvm::ArrayRef<llvm::Value*> members) {
    return join_leaves(builder_, type, members);
  }

  /// Branches on a scalar condition, which is expected to hold, and merges what the two sides give.
  Leaves either(llvm::Value* condition, llvm::function_ref<Leaves()> usually, llvm::function_ref<Leaves()> otherwise);

  llvm::BasicBlock* new_block(const llvm::Twine& name);
  llvm::AllocaInst* new_variable(llvm::Type* type);
  /// Memory for use within one instruction's code. The same type and number give the same memory.
  llvm::AllocaInst* temporary(llvm::Type* type, unsigned number);

 private:
  llvm::Value* build_strided(const Form& form, int64_t stride);
  /// The one operand that varies, if `value` is a step from an index to an address. One lane's access takes those
  /// steps for nothing, and a vector of indices is shorter than one of addresses.
  llvm::Value* sole_varying_index(llvm::Value* value) const;

  llvm::Function& function_;
  const Divergence& divergence_;
  Layout layout_;
  const Machine& machine_;
  llvm::IRBuilder<> builder_;
  llvm::Value* mask_ = nullptr;
  llvm::DenseMap<const llvm::Value*, Form> forms_;
  llvm::DenseMap<std::pair<llvm::Type*, unsigned>, llvm::AllocaInst*> temporaries_;
};

}  // namespace heddle::compiler::cpu
