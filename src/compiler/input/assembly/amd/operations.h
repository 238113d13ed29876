// The tables of AMD's ALU instructions. A row gives an operation's arithmetic, and alu.cpp deals with operands and
// modifiers for all of them.
#pragma once

#include "compiler/input/assembly/amd/instruction.h"
#include "compiler/input/assembly/assembly.h"

namespace heddle::compiler::assembly::amd {

/// What an operation computes from: its sources, with their modifiers applied.
struct Sources {
  Instruction& instruction;
  llvm::IRBuilder<>& builder;
  const AssemblyTarget& target;
  const char* builtin;
  llvm::SmallVector<llvm::Value*, 4> values;
  llvm::Type* result = nullptr;
  bool is_signed = false;       // By the last type in the mnemonic.
  bool clamps = false;          // An integer operation that heeds this resets it, by take_clamp.
  llvm::Value* flag = nullptr;  // The operation's second result, such as a carry.

  llvm::Value* operator[](size_t index) const { return values[index]; }
  llvm::IRBuilder<>* operator->() const { return &builder; }
  bool take_clamp() { return std::exchange(clamps, false); }
  llvm::Value* intrinsic(llvm::Intrinsic::ID id, llvm::ArrayRef<llvm::Value*> arguments) const {
    return builder.CreateIntrinsic(id, arguments[0]->getType(), arguments);
  }
};

struct Operation {
  /// Mnemonics, separated by spaces. Braces list alternatives, as in a shell. One that starts with v_pk_ applies the
  /// operation to both halves of its operands.
  const char* names;

  /// The results, `=`, and the sources, with a letter for each:
  ///
  ///   D, T     The first and the last type in the mnemonic, which are f32 and i32 in v_cvt_f32_i32
  ///   h, w, q  An integer of 16, 32 or 64 bits
  ///   f        A float
  ///   p        A word that holds several values of type T
  ///   x        A float, or either half of a word, as op_sel_hi and op_sel choose
  ///   a        The destination's value before the instruction, which takes no operand
  ///   o        The same, for an instruction that keeps it in some lanes. It need not have been written.
  ///   m        A lane mask, of which this lane's bit counts. If its operand is left out, it is vcc.
  ///   k        scc, which takes no operand
  ///   z        scc, set to whether the result is not zero
  ///
  /// A result m or k is Sources::flag if it comes second, and otherwise what `compute` returns.
  const char* signature;

  llvm::Value* (*compute)(Sources&);
  const char* builtin = nullptr;  // The function of the device library that `compute` calls, if it needs telling.
};

llvm::ArrayRef<Operation> integer_operations();
llvm::ArrayRef<Operation> real_operations();
llvm::ArrayRef<Operation> library_operations();

}  // namespace heddle::compiler::assembly::amd
