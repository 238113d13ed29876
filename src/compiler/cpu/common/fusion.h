// Decides what is fused before the two modes part, so that they agree bit for bit.
#pragma once

#include <llvm/IR/Function.h>

namespace heddle::compiler::cpu {

/// Fuses what the source allows to be fused, if `has_fma`, and forbids later passes to fuse more.
void fuse_multiply_adds(llvm::Function& function, bool has_fma);

/// Withdraws every permission to change a result, so that nothing which later passes learn can change one.
void drop_fast_math(llvm::Function& function);

}  // namespace heddle::compiler::cpu
