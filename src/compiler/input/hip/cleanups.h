// Undoes the joins that clang adds for leaving a scope.
#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler {

/// Sends each `break`, `continue` and `return` straight to its target.
///
/// Clang routes all exits from a scope through one cleanup block, which ends the locals' lifetimes and then switches on
/// a hidden variable. The source has no such join. The lockstep analysis would have to keep it, and the analysis of
/// waiting loops could not see what ends a loop. Run it before locals are promoted to registers.
void bypass_cleanups(llvm::Module& module);

}  // namespace heddle::compiler
