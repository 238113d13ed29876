// Makes a trap in a kernel fail the launch instead of killing the process.
#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler::cpu {

/// Turns LLVM's traps, and direct calls through a cast to another function type, into calls of heddle_cpu_abort.
void lower_traps(llvm::Module& module);

}  // namespace heddle::compiler::cpu
