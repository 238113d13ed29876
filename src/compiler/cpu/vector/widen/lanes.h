// The state that the parts of the vectoriser share while they emit a chunk's code: each scalar value's vector form, the
// current mask, and helpers for common operations on lanes.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include "compiler/cpu/target/machine.h"
#include "compiler/cpu/vector/analysis/divergence.h"

namespace heddle::compiler::cpu {

/// One vector for each leaf of a value, a leaf being a scalar member. A number has one leaf, and a struct or a short
/// vector has several.
using Leaves = llvm::SmallVector<llvm::Value*, 4>;

/// The vector code's representation of a scalar value. The value's Shape says which of these fields are set.
struct Form {
  llvm::SmallVector<llvm::Value*, 4> scalars;  // One if uniform; one for each row if strided.
  llvm::Value* check = nullptr;                // For a checked shape: an i1 that says whether the stride holds.
  Leaves leaves;                               // If Shape::needs_lanes(). Inactive lanes are undefined.
};

/// The types of a value's scalar members, in order.
llvm::SmallVector<llvm::Type*, 4> leaf_types(llvm::Type* type);

/// The element type in which to store a vector of `type` so that each lane has an address. LLVM packs a vector of i1 or
/// other odd integers bit by bit, so those are widened to a power of two bytes.
llvm::Type* addressable(llvm::Type* type);

/// Builds one thread's value of `type` from its leaves.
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

  // These take values of the original scalar function, and return values of the new vector function.
  void define(const llvm::Value& value, Form form) { forms_[&value] = std::move(form); }
  llvm::Value* scalar(llvm::Value* value, unsigned row = 0);
  llvm::Value* check(llvm::Value* value);
  Leaves leaves(llvm::Value* value);
  llvm::Value* vector(llvm::Value* value) { return leaves(value).front(); }

  /// Inserts a copy of `instruction` with each operand mapped by `operand`. It drops the metadata and attributes that
  /// were true only of one thread.
  llvm::Instruction* copy(const llvm::Instruction& instruction, llvm::function_ref<llvm::Value*(llvm::Value*)> operand);

  /// Runs `instruction` for each active lane in turn, from the lowest. `adjust` may replace each scalar copy, and
  /// returns its result.
  Leaves run_per_lane(const llvm::Instruction& instruction,
                      llvm::function_ref<llvm::Value*(llvm::Instruction* copy)> adjust = nullptr);

  // The rest take and return values of the new function.
  llvm::Value* splat(llvm::Value* scalar) { return builder_.CreateVectorSplat(layout_.width, scalar); }
  llvm::Value* bits(llvm::Value* mask);
  llvm::Value* any(llvm::Value* mask) { return builder_.CreateIsNotNull(bits(mask)); }
  llvm::Value* all(llvm::Value* mask) { return builder_.CreateIsNull(builder_.CreateNot(bits(mask))); }
  /// The mask of the active lanes in which `condition` holds. `condition` may be poison in inactive lanes.
  llvm::Value* where(llvm::Value* condition) { return builder_.CreateLogicalAnd(mask_, condition); }
  llvm::Value* slice(llvm::Value* vector, unsigned first, unsigned count);
  llvm::Value* concatenate(llvm::ArrayRef<llvm::Value*> vectors);
  /// A vector in which all the lanes of each row hold that row's scalar.
  llvm::Value* spread(llvm::ArrayRef<llvm::Value*> row_scalars);
  /// Builds a test of whether the form's leaves equal its scalars plus `stride` for each column, in all active lanes.
  llvm::Value* test_stride(const Form& form, int64_t stride);
  Leaves split(llvm::Value* scalar);
  llvm::Value* join(llvm::Type* type, llvm::ArrayRef<llvm::Value*> members) {
    return join_leaves(builder_, type, members);
  }

  /// Emits an if-else on a scalar condition that is usually true, and merges the results of the two sides with phis.
  Leaves either(llvm::Value* condition, llvm::function_ref<Leaves()> usually, llvm::function_ref<Leaves()> otherwise);

  llvm::BasicBlock* new_block(const llvm::Twine& name);
  llvm::AllocaInst* new_variable(llvm::Type* type);
  /// Stack memory for use within the code of one instruction. The same type and number give the same memory.
  llvm::AllocaInst* temporary(llvm::Type* type, unsigned number);

 private:
  llvm::Value* build_strided(const Form& form, int64_t stride);
  /// If `value` is a cast or a GEP with exactly one operand that is not uniform, returns that operand. Lane-by-lane
  /// code redoes such a step in each lane, where it folds into the access, and spills the index, which is smaller than
  /// an address.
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
