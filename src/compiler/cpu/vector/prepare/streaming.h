#pragma once

#include <llvm/IR/IRBuilder.h>

namespace heddle::compiler::cpu {

/// Marks as non-temporal each store by which a thread writes one result to memory that the kernel does not read.
/// Writing past the caches saves reading the lines first. Needs normalize_control_flow.
void mark_streaming_stores(llvm::Function& thread);

/// Whether the launch is so large that results of this size would leave the caches before anything read them.
llvm::Value* build_outgrows_caches(llvm::IRBuilderBase& builder, uint64_t bytes_per_thread);

}  // namespace heddle::compiler::cpu
