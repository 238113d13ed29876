#pragma once

#include <llvm/IR/Function.h>

namespace heddle::compiler::cpu {

/// Adds the barrier that reductions often lack: after shared memory is read straight after a barrier, if shuffles and
/// then a write to the same variable follow. A GPU's warps leave a barrier together, and so nearly always win that
/// race. Here the first warp would run on to the write before the second had begun.
void protect_reused_buffers(llvm::Function& thread);

}  // namespace heddle::compiler::cpu
