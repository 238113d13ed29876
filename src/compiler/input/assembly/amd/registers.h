// One thread's view of the registers while a statement runs.
//
// A scalar register is an ordinary value, which happens to be the same in every lane. A lane mask, such as a carry or
// the result of a comparison, is kept as this lane's bit, and becomes a ballot only if it is read as a number.
// Registers do not outlive the statement, so reading one that the statement has not written is an error.
#pragma once

#include <map>

#include "compiler/input/assembly/amd/instruction.h"
#include "compiler/input/assembly/assembly.h"

namespace heddle::compiler::assembly::amd {

class Registers {
 public:
  /// Fills the registers that the inputs' constraints name.
  Registers(Statement& statement, AssemblyTarget target);

  /// The operand must take as many registers as `type`. A floating-point literal is converted to `literal`, which by
  /// default is the floating-point type as wide as `type`.
  llvm::Value* read(const Operand& operand, llvm::Type* type, llvm::Type* literal = nullptr);
  /// What a destination holds, for an instruction that keeps a part of it. Zero if it has no value yet.
  llvm::Value* previous(const Operand& destination, llvm::Type* type);
  /// The operand, if it is a pointer. Otherwise null.
  llvm::Value* pointer_in(const Operand& operand);

  void write(const Operand& destination, llvm::Value* value);
  /// Writes 16 bits, and keeps the other half.
  void write_half(const Operand& destination, llvm::Value* value, bool is_high);

  llvm::Value* read_lane_bit(const Operand& mask);
  void write_lane_bit(const Operand& mask, llvm::Value* bit);

  /// Makes the writes visible. An instruction reads all its operands before it writes any.
  void commit();
  /// Gives the statement's outputs their values.
  void finish();

  llvm::IRBuilder<>& builder() { return statement_.builder(); }
  const AssemblyTarget& target() const { return target_; }
  bool is_volatile() const { return statement_.is_volatile(); }

 private:
  using Key = std::pair<Register::File, unsigned>;

  /// A register's 32 bits, or the whole of an operand.
  struct Cell {
    llvm::Value* value = nullptr;
    llvm::Value* lane_bit = nullptr;  // Set in place of `value` for a lane mask.
    bool is_high_word = false;        // Of such a mask.
  };

  Register locate(const Operand& operand);
  void expect_size(const Register& place, llvm::Type* type);
  void expect_mask(const Operand& operand);
  llvm::Value* literal_value(llvm::Value* number, llvm::Type* type, llvm::Type* literal);
  llvm::Value* cell_value(const Register& place, unsigned index, bool may_be_unwritten);
  llvm::Value* contents(const Register& place, llvm::Type* type, bool may_be_unwritten);
  llvm::Value* ballot(llvm::Value* bit);

  Statement& statement_;
  AssemblyTarget target_;
  std::map<Key, Cell> cells_;
  std::vector<std::pair<Key, Cell>> pending_;
};

}  // namespace heddle::compiler::assembly::amd
