#pragma once

#include <llvm/IR/Function.h>

namespace heddle::compiler::cpu {

/// Has a warp give way before it overwrites shared memory that it read after the last barrier and then shuffled
/// or voted on.
///
/// A block's reduction by shuffles often reuses its buffer with no barrier after the reads. A GPU's warps leave a
/// barrier together, and so nearly always win that race. Here the first warp would run on to the write before the
/// second had begun. Giving way lets the others catch up, and unlike a barrier it pairs with nothing.
void give_way_before_reuse(llvm::Function& thread);

}  // namespace heddle::compiler::cpu
