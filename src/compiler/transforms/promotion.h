// A mem2reg that stays quick on long functions.
#pragma once

#include <llvm/IR/Function.h>

namespace heddle::compiler {

/// Turns the allocas that are only loaded and stored into SSA values. mem2reg may walk all the blocks for each
/// variable, so in a long function this walks only the blocks where the variable is live.
void promote_variables(llvm::Function& function);

}  // namespace heddle::compiler
