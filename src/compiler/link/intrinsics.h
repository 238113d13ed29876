// Lowers the intrinsics that are not the same on every target.
#pragma once

#include <llvm/IR/Module.h>

#include "compiler/ir/llvm_passes.h"

namespace heddle::compiler {

/// Rewrites the intrinsics that some code generator lacks, would call a C library for, or gives a meaning of its own.
/// They become simpler operations and calls of the device library, so this runs before link_device_library.
void expand_intrinsics(llvm::Module& module, LlvmPasses& passes);

}  // namespace heddle::compiler
