// Works around a miscompilation of wrapping indices by LLVM's NVPTX code generator.
#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler::cuda {

/// Passes each sum that may wrap, and is then sign-extended into an index, through an empty asm statement.
///
/// Two passes of LLVM 22's code generator assume that `p[sext(i + 1)]` lies just after `p[sext(i)]` even if the sum
/// wraps: straight-line strength reduction, and the separation of constant offsets. Run it after the optimiser.
void hide_wrapping_indices(llvm::Module& module);

}  // namespace heddle::compiler::cuda
