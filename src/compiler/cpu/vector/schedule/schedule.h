// Splits vector code at its barriers, and loops over the block's chunks between them.
#pragma once

#include "compiler/cpu/vector/frame.h"
#include "compiler/cpu/vector/layout.h"

namespace heddle::compiler::cpu {

/// Turns the function that runs one chunk into a function that runs a whole block.
///
/// Barriers and yields (suspension.h) cut the function into regions, and a chunk's state is the number of the region
/// that it runs next. The block runs in rounds. A round runs every chunk up to its next suspension, which is all that a
/// barrier requires. Each region is a loop that continues while the next chunk is in the same state, and otherwise a
/// dispatcher picks the region. While any chunk is spinning, the chunks that wait at a barrier are skipped.
///
///     x = in[i]              round 1, region 0:  for each chunk: x = in[i]; tile[t] = x; frame.x = x; state = 1
///     tile[t] = x
///     barrier           =>
///     out[i] = x + tile[0]   round 2, region 1:  for each chunk: out[i] = frame.x + tile[0]; state = finished
///
/// `x` lives across the barrier, so it is saved in the chunk's frame. `i` is cheap, so region 1 computes it again.
void schedule_chunks(llvm::Function& chunk, const Layout& layout, const CpuOptions& options, CompiledKernel& compiled);

}  // namespace heddle::compiler::cpu
