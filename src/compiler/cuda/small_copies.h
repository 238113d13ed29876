// Speeds up the copies of small structs on a GPU.
#pragma once

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

namespace heddle::compiler::cuda {

/// Assigning a struct such as float4 is a memcpy, which LLVM would expand into 8-byte loads and stores that each wait
/// for the one before. This expands short copies and zero fills into the widest accesses that their alignment allows,
/// with all loads first. Run it after the optimiser, which handles the intrinsics better than their expansion.
void widen_small_copies(llvm::Module& module);

/// The same for one call. Returns the stores that replace it, or none if it stays.
llvm::SmallVector<llvm::StoreInst*> widen_small_copy(llvm::MemIntrinsic& call);

}  // namespace heddle::compiler::cuda
