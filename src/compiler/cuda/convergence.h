#pragma once

#include <llvm/IR/Function.h>
#include "compiler/ir/execution.h"
#include "compiler/ir/llvm_passes.h"

namespace heddle::compiler::cuda {

/// Whether threads wait for each other here: a barrier, a warp operation, or a call that may reach one.
bool is_collective(const llvm::Instruction& instruction);

/// Gives a mask to each warp operation that names no lanes, or all of them.
///
/// HIP's warp operations take in whichever lanes would be there in lockstep. NVIDIA's lanes may stay apart after a
/// branch, and meet only where a mask says so. Where every lane that has not returned must arrive, the mask is full.
/// Elsewhere it is the lanes that entered the branch together, and those are made to meet just before it.
/// Control flow for which that does not give the exact lanes is structurised first.
///
/// In the independent model a mask means what it says, and only 0 is replaced, by the lanes that happen to be active.
///
/// Run it after the optimiser, which would not keep the branches where they are.
void converge_warp_operations(llvm::Function& function, ExecutionModel model, LlvmPasses& passes);

}  // namespace heddle::compiler::cuda
