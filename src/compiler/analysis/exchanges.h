// Finds where a warp's lanes may pass values through plain shared memory. That is a race elsewhere, but AMD's GPUs run
// a warp in lockstep, and libraries such as Kokkos rely on it.
#pragma once

#include <llvm/Analysis/LoopInfo.h>

namespace heddle::compiler {

/// The writes and reads of a shared variable that have no barrier between them, and may be of different addresses.
llvm::DenseSet<const llvm::Instruction*> find_exchanges(const llvm::Function& function);

/// Accesses such that a warp barrier before each would keep every such pair in order on a GPU whose lanes may drift
/// apart.
llvm::DenseSet<const llvm::Instruction*> find_missing_warp_barriers(const llvm::Function& function);

/// Whether the loop holds both sides of such a pair, barriers or not.
bool exchanges_within(const llvm::Loop& loop);

}  // namespace heddle::compiler
