// Reduces clang's kinds of call to the two that later passes know: direct, and through a function pointer.
#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler {

/// Replaces each alias by its target. Clang makes one constructor an alias of another, and a call of an alias would be
/// neither direct nor through a numbered address (link/function_pointers.h).
void dissolve_aliases(llvm::Module& module);

/// Makes each variadic function take its variable arguments through a pointer to a buffer, which works the same on
/// every target.
void expand_variadic_functions(llvm::Module& module);

}  // namespace heddle::compiler
