#pragma once

#include <llvm/IR/Module.h>

#include "compiler/ir/llvm_passes.h"

namespace heddle::compiler::cuda {

/// To LLVM, __restrict__ says that no call touches the memory, so it would move accesses across a barrier at which
/// other threads write it. This keeps the promise only where it is true. Pointers that are only read keep it, and
/// their loads use the read-only cache. Run it after inlining and lower_atomics, and before any optimisation.
void weaken_restrict(llvm::Module& module, LlvmPasses& passes);

}  // namespace heddle::compiler::cuda
