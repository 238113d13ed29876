// Supports variables that ask for more alignment than a device provides. Each gets spare bytes, and its address is
// rounded up at run time.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace heddle::compiler {

/// The largest alignment that every device provides by itself for a local, a parameter or a constant.
inline constexpr llvm::Align kNativeAlignment = llvm::Align::Constant<128>();

/// The largest alignment that a local, a parameter or a shared variable may ask for. Each copy wastes up to this much.
inline constexpr llvm::Align kMaxAlignment = llvm::Align::Constant<64 << 10>();

/// Rounds `pointer` up to a multiple of `alignment`.
llvm::Value* build_aligned(llvm::IRBuilderBase& builder, llvm::Value* pointer, llvm::Align alignment);

/// Aligns the locals and by-value parameters that ask for more than kNativeAlignment. Run it after the optimiser, which
/// removes most of them.
void realign_locals(llvm::Module& module);

}  // namespace heddle::compiler
