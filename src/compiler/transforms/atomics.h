#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler {

/// Turns the atomic and fence primitives into LLVM's instructions, with the scopes "block", "device" and the
/// system's. Run it after inlining, when orders and scopes are constants.
void lower_atomics(llvm::Module& module);

}  // namespace heddle::compiler
