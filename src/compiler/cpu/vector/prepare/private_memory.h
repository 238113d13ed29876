// Lays out the threads' private arrays for vector code.
#pragma once

#include "compiler/cpu/vector/layout.h"

namespace heddle::compiler::cpu {

/// Turns short memcpys and memsets into loads and stores, which can be vectorised.
void expand_short_transfers(llvm::Function& thread);

/// Moves the thread's remaining locals into the chunk's frame. If a local's address does not escape, the lanes' copies
/// are interleaved, so that a uniform index gives one contiguous access. For `int a[2]` and four lanes:
///
///     interleaved:  a0[0] a1[0] a2[0] a3[0]  a0[1] a1[1] a2[1] a3[1]
///     escaping:     a0[0] a0[1]  a1[0] a1[1]  a2[0] a2[1]  a3[0] a3[1]
void lower_private_memory(llvm::Function& thread, const Layout& layout);

}  // namespace heddle::compiler::cpu
