#pragma once

#include <llvm/IR/Function.h>

namespace heddle::compiler {

/// Turns the variables that are only loaded and stored into SSA values, as mem2reg does. But mem2reg may walk all the
/// blocks for each variable, and in a long function this walks only those where the variable is live.
void promote_variables(llvm::Function& function);

}  // namespace heddle::compiler
