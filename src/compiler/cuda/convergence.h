// Makes warp operations take in the same lanes on an NVIDIA GPU as they would in lockstep.
#pragma once

#include <llvm/IR/Function.h>
#include "compiler/ir/execution.h"
#include "compiler/ir/llvm_passes.h"

namespace heddle::compiler::cuda {

/// Whether threads wait for each other here: a barrier, a warp operation, or a call that may reach one.
bool is_collective(const llvm::Instruction& instruction);

/// Computes the mask of each warp operation whose own mask is 0 or all ones.
///
/// HIP's warp operations take in whichever lanes would be there in lockstep. NVIDIA's lanes may stay apart after a
/// branch, and meet only where a mask says so. In code that every lane must reach unless it has returned, the mask is
/// full. Elsewhere it comes from a ballot at the branch that leads there:
///
///     if (x > 0) x = shfl(x, 0);   =>   m = ballot(ALL, x > 0); if (x > 0) x = shfl_sync(m, x, 0);
///     y = shfl(x, 1);                   y = shfl_sync(ALL, x, 1);
///
/// If such ballots would not give the exact lanes, the control flow is structurised first.
///
/// In the independent model a mask is taken literally, and only 0 is replaced, by the lanes that happen to be active.
///
/// Run it after the optimiser, which would move the branches.
void converge_warp_operations(llvm::Function& function, ExecutionModel model, LlvmPasses& passes);

/// Works around NVIDIA's compiler, which assumes that a warp has reconverged after a recursive call, and so may let
/// part of a warp pass a barrier or shuffle alone. In a module with recursion, this computes full masks at run time, so
/// that the compiler cannot see that they are full, and adds a warp barrier before each block barrier. Run it after
/// converge_warp_operations.
void reconverge_after_recursion(llvm::Module& module);

}  // namespace heddle::compiler::cuda
