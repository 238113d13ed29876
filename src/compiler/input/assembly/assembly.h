#pragma once

#include <llvm/IR/Instructions.h>

namespace heddle::compiler {

/// Turns an empty `asm` statement into what it is written for, a compiler fence. Rejects any other.
void lower_assembly(llvm::CallInst& call);

}  // namespace heddle::compiler
