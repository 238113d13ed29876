// Links in the printing that a GPU kernel uses.
#pragma once

#include <llvm/IR/Module.h>

#include "abi/compile_request.h"

namespace heddle::compiler::cuda {

/// Redirects calls of vprintf and __assertfail to Heddle's own printing (abi/cuda_print.h), links that in, and returns
/// what the kernel needs from the back end. Run it last, so that no pass analyses or changes the printing code's spin
/// loops.
CudaNeeds link_services(llvm::Module& module);

}  // namespace heddle::compiler::cuda
