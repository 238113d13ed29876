// Mends clang's references to static device variables under -fgpu-rdc.
#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler {

/// Once host code has used such a variable, clang renames it to NAME.static.HASH. Functions that it emitted before then
/// still refer to NAME, which nothing defines. This points them at the variable.
void unite_static_variables(llvm::Module& module);

}  // namespace heddle::compiler
