// Widening: emits the vector form of one instruction, other than a phi or a branch, under the current mask. The mask
// may be empty at run time only for a pure instruction.
#pragma once

#include "compiler/cpu/vector/widen/lanes.h"

namespace heddle::compiler::cpu {

void widen(llvm::Instruction& instruction, Lanes& lanes);

// The cases of widen(), which the widen_*.cpp files define.
Form widen_pure(llvm::Instruction& instruction, Lanes& lanes);
Form widen_load(llvm::LoadInst& load, Lanes& lanes);
void widen_store(llvm::StoreInst& store, Lanes& lanes);
void widen_prefetch(llvm::CallInst& prefetch, Lanes& lanes);
/// Widens an access to `array[index ^ mask]`. Returns nothing, and emits nothing, for any other access.
std::optional<Leaves> widen_butterfly(llvm::Instruction& access, Lanes& lanes);
Form widen_atomic_update(llvm::Instruction& update, Lanes& lanes);
Form widen_collective(llvm::CallInst& call, Lanes& lanes);
void widen_check(llvm::CallInst& call, Lanes& lanes);

/// Gathers an `element` for each active lane, at `offset` bytes from `address`, which is a value of the scalar
/// function. An element of under 4 bytes must be naturally aligned.
llvm::Value* widen_gather(llvm::Value* address, uint64_t offset, llvm::Type* element, llvm::Align alignment,
                          Lanes& lanes);

}  // namespace heddle::compiler::cpu
