// Lowers the atomic primitives to LLVM's atomic instructions.
#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler {

/// Turns the atomic and fence primitives into LLVM's instructions, with the scope "block", "device" or the default
/// system scope. Run it after inlining, when orders and scopes are constants.
void lower_atomics(llvm::Module& module);

/// The size of an atomic access, or 0 for any other instruction.
uint64_t atomic_bytes(const llvm::Instruction& access);

}  // namespace heddle::compiler
