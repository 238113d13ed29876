#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler::cpu {

/// Turns LLVM's traps, and calls of a function as another type, into calls of the service that fails the launch, so
/// that the process lives on.
void lower_traps(llvm::Module& module);

}  // namespace heddle::compiler::cpu
