#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler {

/// SYCL marks no device functions, so clang's device pass emits the host's too. This keeps what the kernels and the
/// SYCL_EXTERNAL functions reach, and leaves only those with external linkage. Throws compile_failed, with the user's
/// line, if they reach something that only the host has. Every function must have been read.
void keep_sycl_device_code(llvm::Module& module);

}  // namespace heddle::compiler
