#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler::cuda {

/// Uses the GPU's quicker division and square root of floats where the source allows their error, as
/// -fno-hip-fp32-correctly-rounded-divide-sqrt does.
void use_allowed_error(llvm::Module& module);

}  // namespace heddle::compiler::cuda
