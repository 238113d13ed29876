// Synthetic local variables, which show a debugger what has no variable of its own in the compiled kernel.
#pragma once

#include <llvm/ADT/StringSet.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/IRBuilder.h>

namespace heddle::compiler {

/// Adds variables that only a debugger reads to a function. They are set in its prologue, before any breakpoint.
class Locals {
 public:
  explicit Locals(llvm::Function& function);

  llvm::IRBuilder<>& builder() { return builder_; }
  llvm::DIBuilder& types() { return types_; }

  /// Adds a variable whose storage holds `values`, all of one size, side by side. `operations` is the DWARF expression
  /// that leads from that storage to the variable. Does nothing if the function already has a variable of that name.
  void add(llvm::StringRef name, llvm::DIType* type, llvm::ArrayRef<llvm::Value*> values,
           llvm::ArrayRef<uint64_t> operations = {});

 private:
  llvm::DISubprogram& scope_;
  llvm::IRBuilder<> builder_;
  llvm::DIBuilder types_;
  llvm::StringSet<> names_;
};

/// Shows each SYCL local accessor in a lambda or function object as an array, with the accessor's name and range.
void add_local_accessors(Locals& locals, llvm::Function& function);

}  // namespace heddle::compiler
