#pragma once

#include <llvm/IR/Function.h>

namespace heddle::compiler::cpu {

/// Removes assumptions and lifetime markers. They describe one thread, so each would cost a loop over the lanes, and a
/// lifetime would let a lane loop take a local along with it.
void drop_hints(llvm::Function& thread);

}  // namespace heddle::compiler::cpu
