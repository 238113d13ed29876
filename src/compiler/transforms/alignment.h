// Variables that ask for more alignment than a device's memory has. They get spare bytes, and an address that is
// rounded up as the kernel runs.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace heddle::compiler {

/// What every device gives a local, a parameter or a constant in the kernel's code, if it asks.
inline constexpr llvm::Align kNativeAlignment = llvm::Align::Constant<128>();

/// The most that a local, a parameter or a shared variable may ask for, since each copy wastes as much.
inline constexpr llvm::Align kMaxAlignment = llvm::Align::Constant<64 << 10>();

/// The first address from `pointer` on that has the alignment.
llvm::Value* build_aligned(llvm::IRBuilderBase& builder, llvm::Value* pointer, llvm::Align alignment);

/// Aligns locals and parameters by value. It runs after the optimiser, which removes most of them.
void realign_locals(llvm::Module& module);

}  // namespace heddle::compiler
