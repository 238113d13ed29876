// Makes atomics on an NVIDIA GPU mean what the IR says, where PTX or LLVM would weaken them.
#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler::cuda {

/// PTX's atomic float addition in global memory flushes subnormal operands and sums to zero. That makes no difference
/// if the addend is large enough. So this keeps the instruction for large addends, and adds tiny ones by
/// compare-and-swap.
void keep_atomic_subnormals(llvm::Module& module);

/// Adds explicit fences, and inline PTX for the system scope. LLVM emits every read-modify-write that has a PTX
/// instruction as relaxed and with device scope, whatever the IR says, and it cannot emit single-thread scope at all.
/// Run it after the optimiser.
void order_and_scope_atomics(llvm::Module& module);

}  // namespace heddle::compiler::cuda
