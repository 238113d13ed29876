#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler {

/// Rewrites the operations on integers of over 64 bits that code generators would call a missing library function for.
/// The optimiser can form them, so this comes after it.
void expand_wide_integers(llvm::Module& module);

}  // namespace heddle::compiler
