// Decides which multiply-adds are fused before vector and scalar mode diverge, so that they agree bit for bit.
#pragma once

#include <llvm/IR/Function.h>

namespace heddle::compiler::cpu {

/// Fuses what the source allows to be fused, if `has_fma`, and forbids later passes to fuse more.
void fuse_multiply_adds(llvm::Function& function, bool has_fma);

/// Clears all fast-math flags, so that no later pass can change a result, whatever it learns about the kernel.
void drop_fast_math(llvm::Function& function);

}  // namespace heddle::compiler::cpu
