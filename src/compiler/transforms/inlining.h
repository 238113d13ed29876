#pragma once

#include <llvm/IR/Function.h>

#include "compiler/ir/llvm_passes.h"

namespace heddle::compiler {

/// Inlines what `kernel` calls, callees first, and simplifies each function on the way. Calls remain only to recursive
/// functions, and to large ones that would be copied many times and hold no barrier or warp operation.
/// A function that is marked optnone is not simplified, and is inlined only if threads meet in it.
/// All calls must be direct. Afterwards the module holds just what the kernel reaches.
void inline_into_kernel(llvm::Function& kernel, LlvmPasses& passes);

}  // namespace heddle::compiler
