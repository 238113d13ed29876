#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler {

/// Replaces each alias by what it names. Clang makes one constructor an alias of another, and without aliases a call is
/// either direct or through a function's number.
void dissolve_aliases(llvm::Module& module);

/// Makes each variadic function take its further arguments through a pointer, which means the same to both back ends.
void expand_variadic_functions(llvm::Module& module);

}  // namespace heddle::compiler
