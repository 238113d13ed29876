// Separates a SYCL file's device code from its host code.
#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler {

/// SYCL does not mark device functions, so clang's device pass emits the host's functions too. This keeps only the
/// kernels, the SYCL_EXTERNAL functions and the device_global variables, and what they reach, which becomes internal.
/// Throws compile_failed, with the user's line, if they reach something that only the host has. Every function must
/// have been materialised.
void keep_sycl_device_code(llvm::Module& module);

}  // namespace heddle::compiler
