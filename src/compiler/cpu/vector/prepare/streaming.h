// Non-temporal stores, which write large results without passing them through the caches.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace heddle::compiler::cpu {

/// Marks a store as non-temporal if it is in no loop, and is the kernel's only access through its pointer. Bypassing
/// the caches saves reading each line before it is written. Needs normalize_control_flow.
void mark_streaming_stores(llvm::Function& thread);

/// Builds a run-time test of whether the launch is so large that its results would be evicted from the caches before
/// anything read them.
llvm::Value* build_outgrows_caches(llvm::IRBuilderBase& builder, uint64_t bytes_per_thread);

}  // namespace heddle::compiler::cpu
