// Trades accuracy for speed where the program's flags allow it.
#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler::cuda {

/// Uses the GPU's quicker float division and square root where the IR's !fpmath allows their error, as it does under
/// -fno-hip-fp32-correctly-rounded-divide-sqrt.
void use_allowed_error(llvm::Module& module);

}  // namespace heddle::compiler::cuda
