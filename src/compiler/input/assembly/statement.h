// An `asm` statement's operands and template, whatever the language of its instructions.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include <string>
#include <vector>

#include "support/error.h"

namespace heddle::compiler::assembly {

/// Reports assembly that cannot be lowered. The caller adds the place in the source.
template <class... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) {
  throw Error(Status::compile_failed, format_erased(pattern, fmt::make_format_args(arguments...)));
}

/// The variable behind %0, %1 and so on. An input that is tied to an output shares that output's Binding.
struct Binding {
  std::string constraint;  // Such as "v" or "{s[4:5]}", without "=", "+" or "&".
  llvm::Type* type = nullptr;
  llvm::Value* value = nullptr;  // What it holds now, in any type. Null for an output that nothing has written yet.
  bool is_output = false;
  bool is_immediate = false;       // Its value may still be a parameter, which inlining will make a constant.
  bool is_discarded = false;       // An output that the program certainly does not read.
  llvm::Value* address = nullptr;  // For an operand that clang passes in memory. `value` is then loaded on demand.
};

/// Builds the code of one statement in a function of its own, so that a refusal leaves the caller as it was.
class Statement {
 public:
  explicit Statement(llvm::CallInst& call);
  ~Statement();
  Statement(const Statement&) = delete;
  Statement& operator=(const Statement&) = delete;

  /// The template, with each constant operand written out as a number, and each other operand as $0, $1 and so on.
  std::string text() const;

  unsigned operand_count() const { return homes_.size(); }
  const Binding& binding(unsigned number) const { return bindings_[homes_[number]]; }
  /// The binding, ready for an instruction to use. Refuses an operand that does not exist, or that cannot be in a
  /// register.
  Binding& operand(unsigned number);
  llvm::MutableArrayRef<Binding> bindings() { return bindings_; }

  bool is_volatile() const;
  llvm::IRBuilder<>& builder() { return builder_; }

  /// Puts the code that was built in the place of the call.
  void replace_call();

 private:
  void bind_operands();
  void keep_order();

  llvm::CallInst& call_;
  llvm::Function* body_;
  llvm::IRBuilder<> builder_;
  std::vector<Binding> bindings_;
  std::vector<unsigned> homes_;  // For each operand, the index of its binding.
  bool clobbers_memory_ = false;
};

unsigned bits_of(llvm::Type* type);

/// The IEEE type of 16, 32 or 64 bits.
llvm::Type* real_type(llvm::IRBuilderBase& builder, unsigned bits);

/// The bits of `value` as a `type`, cut or filled with zeros at the top. Both are numbers, vectors or pointers.
llvm::Value* reinterpret(llvm::IRBuilderBase& builder, llvm::Value* value, llvm::Type* type);

}  // namespace heddle::compiler::assembly
