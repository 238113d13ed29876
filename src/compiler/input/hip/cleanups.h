#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler {

/// Sends each `break`, `continue` and `return` straight to its target.
///
/// Clang routes all ways out of a scope through one block, which ends the locals' lifetimes and then switches on a
/// hidden variable. The source has no such join, and the analyses would have to keep it, and could not see what ends a
/// loop. Run it before locals become registers.
void bypass_cleanups(llvm::Module& module);

}  // namespace heddle::compiler
