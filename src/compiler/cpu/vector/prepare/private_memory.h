#pragma once

#include "compiler/cpu/vector/layout.h"

namespace heddle::compiler::cpu {

/// Turns short copies and fills into loads and stores, which vectorise.
void expand_short_transfers(llvm::Function& thread);

/// Moves the thread's remaining locals into the chunk's frame. Where all uses of one are in sight, the lanes' copies
/// are interleaved, so that an index which they share gives one contiguous access.
void lower_private_memory(llvm::Function& thread, const Layout& layout);

}  // namespace heddle::compiler::cpu
