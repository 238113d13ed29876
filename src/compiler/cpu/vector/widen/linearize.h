// Vectorises a thread function: turns divergent control flow into straight code under masks.
#pragma once

#include "compiler/cpu/target/machine.h"
#include "compiler/cpu/vector/layout.h"

namespace heddle::compiler::cpu {

/// Replaces the function that runs one thread by a function that runs one chunk, and returns that.
///
/// At a divergent branch the chunk runs each side in turn under a mask, and skips a side that no lane takes. A uniform
/// branch stays a branch. This is the partial linearisation of Moll and Hack (PLDI 2018), with masks and phis written
/// as allocas for mem2reg. Barriers and yields remain as calls, made once for the whole chunk.
///
///     A: if (x > 0) goto B; else goto C      A: mask_B = mask & (x > 0); mask_C = mask & !(x > 0)
///     B: y = f(x); goto D               =>   B: if (any(mask_B)) y = blend(mask_B, f(x), y)
///     C: y = 0; goto D                       C: y = blend(mask_C, 0, y)       Too cheap to be worth a test.
///     D: ...                                 D: ...                           With A's mask again.
///
/// Blocks run in BlockOrder. While B runs, C is *pending*: lanes may be waiting there. A branch goes to whichever comes
/// first, its target or a pending block, and leaves the others pending. So B's branch to D goes to C. A divergent loop
/// ends with a test that repeats it while any lane has taken the back edge.
///
/// Needs apply_layout, lower_private_memory and normalize_control_flow.
llvm::Function& linearize(llvm::Function& thread, const Layout& layout, const Machine& machine);

}  // namespace heddle::compiler::cpu
