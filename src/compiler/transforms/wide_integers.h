// Expands the operations on very wide integers that LLVM cannot generate code for.
#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler {

/// Rewrites the operations on integers of over 64 bits for which a code generator would call a library function that
/// does not exist. The optimiser can create such operations, so run this after it.
void expand_wide_integers(llvm::Module& module);

}  // namespace heddle::compiler
