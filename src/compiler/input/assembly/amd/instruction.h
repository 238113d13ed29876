// One of AMD's instructions, as the parser leaves it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/input/assembly/statement.h"

namespace heddle::compiler::assembly::amd {

/// Consecutive 32-bit registers, or one of the statement's operands.
struct Register {
  enum class File : uint8_t { vector, scalar, accumulator, exec, scc, null, operand };
  File file = File::null;
  unsigned first = 0;
  unsigned count = 1;  // Unused for an operand, whose type gives its size.
  llvm::StringRef name;
};

inline constexpr Register kVcc{Register::File::scalar, 106, 2, "vcc"};
inline constexpr Register kScc{Register::File::scc, 0, 1, "scc"};

struct Operand {
  std::optional<Register> place;
  llvm::Value* number = nullptr;  // Without a place: an i64, or a constant double.
  bool is_negated = false;
  bool is_absolute = false;
  bool extends_sign = false;
  bool is_high_half = false;  // As in v0.h.
  bool is_low_half = false;
};

/// One of `glc`, `offset:16`, `op_sel:[0,1]`, `src0_sel:BYTE_1`, `hwreg(HW_REG_MODE, 0, 4)` and
/// `offset:swizzle(SWAP, 4)`.
struct Modifier {
  llvm::StringRef name;
  std::vector<llvm::StringRef> words;  // The names and strings after the modifier's own name.
  std::vector<llvm::Value*> numbers;   // Each is an i64.
};

/// Whatever lowers an instruction takes each modifier that it understands, and any that remains is an error.
struct Instruction {
  std::string name;  // In lower case.
  std::vector<Operand> operands;
  std::vector<Modifier> modifiers;
  bool is_paired = false;  // It stands before `::`, so the next instruction does not see its result.

  bool has(llvm::StringRef modifier) const;
  std::optional<Modifier> take(llvm::StringRef modifier);
  /// Takes a modifier that has no value.
  bool take_flag(llvm::StringRef modifier);
  /// Takes a modifier that has one number. Null if it is absent.
  llvm::Value* take_number(llvm::StringRef modifier);
  /// Takes a list of constants such as op_sel:[1,0], as a number with `bits` for each, lowest first.
  std::optional<unsigned> take_list(llvm::StringRef modifier, unsigned bits = 1);

  /// Refuses any other number of operands.
  void expect_operands(size_t count) const;
};

/// The value of a number that has to be known now. Refuses one that is above `limit`.
unsigned constant_of(llvm::Value* number, llvm::StringRef what, unsigned limit);

}  // namespace heddle::compiler::assembly::amd
