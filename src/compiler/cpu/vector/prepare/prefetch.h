// Software prefetching for vector code.
#pragma once

#include "compiler/cpu/vector/layout.h"

namespace heddle::compiler::cpu {

/// The values are those of llvm.prefetch's locality argument.
enum class CacheLevel : uint8_t { second = 2, first = 3 };

void build_prefetch(llvm::IRBuilderBase& builder, llvm::Value* address, CacheLevel level);

/// Before each contiguous access to global memory, prefetches what the same access will touch in the next block along
/// x, which the same worker usually runs next. A block with many rows, or with a grid-stride loop, follows more streams
/// at once than a CPU's own prefetcher can. Needs apply_layout and normalize_control_flow.
void prefetch_next_block(llvm::Function& thread, const Layout& layout, const CpuOptions& options);

}  // namespace heddle::compiler::cpu
