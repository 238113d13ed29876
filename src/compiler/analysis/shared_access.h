// Recognises __shared__ variables, and pointers into them.
#pragma once

#include <llvm/IR/Instruction.h>

namespace heddle::compiler {

/// Marks a __shared__ variable that make_thread_function has moved to address space 0.
inline constexpr llvm::StringLiteral kSharedAttribute = "heddle-shared";

bool is_shared_variable(const llvm::Value& value);

/// Whether the address is known to lie in a shared variable. False if it cannot be traced.
bool is_in_shared_memory(const llvm::Value* address);

}  // namespace heddle::compiler
