// Writes the vector form of one instruction that is neither a phi nor a branch, under the current mask.
// Only pure instructions may be given an empty mask.
#pragma once

#include "compiler/cpu/vector/widen/lanes.h"

namespace heddle::compiler::cpu {

void widen(llvm::Instruction& instruction, Lanes& lanes);

// Its parts, a file each.
Form widen_pure(llvm::Instruction& instruction, Lanes& lanes);
Form widen_load(llvm::LoadInst& load, Lanes& lanes);
void widen_store(llvm::StoreInst& store, Lanes& lanes);
void widen_prefetch(llvm::CallInst& prefetch, Lanes& lanes);
/// Nothing unless the load or store has that pattern.
std::optional<Leaves> widen_butterfly(llvm::Instruction& access, Lanes& lanes);
Form widen_atomic_update(llvm::Instruction& update, Lanes& lanes);
Form widen_collective(llvm::CallInst& call, Lanes& lanes);
void widen_check(llvm::CallInst& call, Lanes& lanes);

/// Each active lane's `element` at `offset` from `address`, a value of the scalar function. A narrow one is aligned.
llvm::Value* widen_gather(llvm::Value* address, uint64_t offset, llvm::Type* element, llvm::Align alignment,
                          Lanes& lanes);

}  // namespace heddle::compiler::cpu
