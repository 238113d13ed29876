#pragma once

#include <llvm/IR/Module.h>

#include "abi/compile_request.h"

namespace heddle::compiler::cuda {

/// Links in Heddle's own printing (abi/cuda_print.h) for the calls of vprintf and __assertfail, and says what the
/// kernel needs of the back end. Run it last: the printing is finished code, whose loops no pass should see.
CudaNeeds link_services(llvm::Module& module);

}  // namespace heddle::compiler::cuda
