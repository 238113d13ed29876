#pragma once

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

namespace heddle::compiler::cuda {

/// Assigning a struct such as float4 is a memcpy, which LLVM would make of 8-byte accesses that each wait for the last.
/// This makes short copies and zero fills of the widest accesses that their alignment allows, with the loads first.
/// Run it after the optimiser, which understands the calls better.
void widen_small_copies(llvm::Module& module);

/// The same for one call. Returns the stores that replace it, or none if it stays.
llvm::SmallVector<llvm::StoreInst*> widen_small_copy(llvm::MemIntrinsic& call);

}  // namespace heddle::compiler::cuda
