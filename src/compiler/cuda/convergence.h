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
/// Elsewhere it comes from a vote at the branch that leads there.
/// Control flow for which that does not give the exact lanes is structurised first.
///
/// In the independent model a mask means what it says, and only 0 is replaced, by the lanes that happen to be active.
///
/// Run it after the optimiser, which would not keep the branches where they are.
void converge_warp_operations(llvm::Function& function, ExecutionModel model, LlvmPasses& passes);

/// NVIDIA's compiler takes a warp to be together again after a recursive call, where it may not be, and so lets part of
/// one pass a barrier or shuffle alone. In a module with recursion, this hides that the masks are full, and has lanes
/// meet before each barrier. Run it after converge_warp_operations.
void reconverge_after_recursion(llvm::Module& module);

}  // namespace heddle::compiler::cuda
