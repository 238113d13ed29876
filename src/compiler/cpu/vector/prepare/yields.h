#pragma once

#include <llvm/IR/Function.h>

namespace heddle::compiler::cpu {

/// `void ()`: lets the other chunks run, without waiting for them.
inline constexpr llvm::StringLiteral kYield = "heddle.yield";

/// Makes each loop that may spin yield every few iterations. Needs normalize_control_flow.
void insert_yields(llvm::Function& thread);

}  // namespace heddle::compiler::cpu
