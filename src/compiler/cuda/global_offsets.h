// Passes a launch's global offsets and GridState to a GPU kernel as extra parameters (abi/cuda_kernel.h).
#pragma once

#include <llvm/IR/Function.h>

namespace heddle::compiler::cuda {

/// If any code reads a global offset or the grid's state, sets `is_used` and replaces the kernel by one with four more
/// parameters. Returns the kernel, new or old.
llvm::Function& lower_global_offsets(llvm::Function& kernel, bool& is_used);

}  // namespace heddle::compiler::cuda
