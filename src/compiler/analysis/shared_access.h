#pragma once

#include <llvm/IR/Instruction.h>

namespace heddle::compiler {

/// Marks a __shared__ variable that has left its address space.
inline constexpr llvm::StringLiteral kSharedAttribute = "heddle-shared";

bool is_shared_variable(const llvm::Value& value);

/// Whether it certainly is.
bool is_in_shared_memory(const llvm::Value* address);

struct SharedAccess {
  const llvm::Value* variable;
  const llvm::Value* address;
  bool is_write;  // Atomics need no order among themselves, so they count as reads.
};

/// What the instruction may do to shared variables, as far as its addresses can be traced to them.
llvm::SmallVector<SharedAccess, 2> shared_accesses(const llvm::Instruction& instruction);

}  // namespace heddle::compiler
