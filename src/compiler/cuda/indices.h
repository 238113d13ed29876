#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler::cuda {

/// Hides each sum that may wrap, and is then sign-extended into an index, behind an empty statement.
///
/// Two passes of LLVM 22's code generator take `p[sext(i + 1)]` to lie just after `p[sext(i)]` whether or not the sum
/// wraps: straight-line strength reduction, and the separation of constant offsets. Run it after the optimiser.
void hide_wrapping_indices(llvm::Module& module);

}  // namespace heddle::compiler::cuda
