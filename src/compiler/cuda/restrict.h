// Keeps __restrict__ from breaking the communication between a GPU's threads.
#pragma once

#include <llvm/IR/Module.h>

#include "compiler/ir/llvm_passes.h"

namespace heddle::compiler::cuda {

/// LLVM takes __restrict__ (noalias) to mean that no call touches the memory, so it would move accesses across a
/// barrier at which other threads write it. This drops the attribute from functions that synchronise. A kernel's
/// read-only pointers keep it, so their loads still use the read-only cache. Run it after inlining and lower_atomics,
/// and before any optimisation.
void weaken_restrict(llvm::Module& module, LlvmPasses& passes);

}  // namespace heddle::compiler::cuda
