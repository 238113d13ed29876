#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler::cuda {

/// PTX's atomic addition of floats in global memory flushes subnormal operands and sums. That changes nothing if the
/// addend is large enough, so this keeps the instruction for those, and adds the others by compare-and-swap.
void keep_atomic_subnormals(llvm::Module& module);

/// LLVM emits every read-modify-write that PTX has an instruction for as relaxed and of device scope, whatever the IR
/// says, and it cannot emit a thread's own scope. This spells out the fences and the system scope. Run it last.
void order_and_scope_atomics(llvm::Module& module);

}  // namespace heddle::compiler::cuda
