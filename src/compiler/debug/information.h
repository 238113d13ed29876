// Decides how much debug information a kernel keeps.
#pragma once

#include <llvm/IR/Module.h>

#include "abi/compile_request.h"

namespace heddle::compiler {

/// On a CPU, a kernel that was built with -g -O0 keeps all its debug information, and the functions whose variables
/// must stay in memory are marked optnone. Any other kernel keeps its line tables if it was built with -g, and else
/// nothing.
void settle_debug_information(llvm::Function& kernel, Target target);

}  // namespace heddle::compiler
