// Inline assembly in device code.
#pragma once

#include <llvm/IR/Instructions.h>

namespace heddle::compiler {

/// Turns an empty `asm` statement into a compiler fence, which is what it is used for. Rejects any other assembly.
void lower_assembly(llvm::CallInst& call);

}  // namespace heddle::compiler
