// Moving data between lanes: the DPP modifiers, swizzles, and instructions that exchange two registers.
#pragma once

#include "compiler/input/assembly/amd/registers.h"

namespace heddle::compiler::assembly::amd {

/// With DPP (data-parallel primitives), an instruction takes its first source from another lane. Lanes that the masks
/// exclude write no result. Nor do lanes that have no source, unless bound_ctrl gives them zero.
class Dpp {
 public:
  /// Takes the DPP modifiers, if the instruction has any.
  static std::optional<Dpp> take(Instruction& instruction, llvm::IRBuilder<>& builder);

  /// The other lane's `value`, which is an integer of 32 or 64 bits.
  llvm::Value* fetch(llvm::Value* value) const;
  /// Whether this lane writes its result.
  llvm::Value* writes() const { return writes_; }

 private:
  explicit Dpp(llvm::IRBuilder<>& builder) : builder_(&builder) {}

  llvm::IRBuilder<>* builder_;
  llvm::Value* control_ = nullptr;
  llvm::Value* writes_ = nullptr;
  bool is_within_eight_ = false;
};

/// Returns false, having built nothing, if the instruction is not a swizzle or an exchange.
bool lower_lane_operation(Instruction& instruction, Registers& registers);

}  // namespace heddle::compiler::assembly::amd
