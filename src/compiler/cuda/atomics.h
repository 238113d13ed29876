#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler::cuda {

/// LLVM emits every read-modify-write that PTX has an instruction for as relaxed and of device scope, whatever the IR
/// says, and it cannot emit a thread's own scope. This spells out the fences and the system scope. Run it last.
void order_and_scope_atomics(llvm::Module& module);

}  // namespace heddle::compiler::cuda
