#pragma once

#include "compiler/cpu/vector/frame.h"
#include "compiler/cpu/vector/layout.h"

namespace heddle::compiler::cpu {

/// Turns the function of one chunk into the function of a block.
///
/// Suspensions cut it into regions, and each chunk's state is the region that it will run next. A round runs every
/// chunk to its next suspension, which is all that a barrier asks. Each region is a loop that goes on while the next
/// chunk is in the same state, as it is unless the chunks went different ways or returned. While a chunk spins, those
/// at barriers are skipped.
///
///     x = in[i]              round 1, region 0:  for each chunk: x = in[i]; tile[t] = x; frame.x = x; state = 1
///     tile[t] = x
///     barrier           =>
///     out[i] = x + tile[0]   round 2, region 1:  for each chunk: out[i] = frame.x + tile[0]; state = finished
///
/// `x` lives across the barrier, so it is saved in the chunk's frame. `i` is cheap, so region 1 computes it again.
void schedule_chunks(llvm::Function& chunk, const Layout& layout, const CpuOptions& options, CompiledKernel& compiled);

}  // namespace heddle::compiler::cpu
