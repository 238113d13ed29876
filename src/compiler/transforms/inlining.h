// Inlines a kernel's callees, so that later passes see the whole kernel as one function.
#pragma once

#include <llvm/IR/Function.h>

#include "compiler/ir/llvm_passes.h"

namespace heddle::compiler {

/// Inlines what `kernel` calls, callees first, and simplifies each function on the way. Calls remain only to break a
/// recursion, and to large functions that would be copied many times and hold no barrier or warp operation.
/// A function that is marked optnone is not simplified, and is inlined only if it has a barrier, a warp operation, or
/// an atomic or volatile access.
/// Primitives stay calls, so that the analyses see the same IR on every target.
/// All calls must be direct. Afterwards the module holds just what the kernel reaches.
void inline_into_kernel(llvm::Function& kernel, LlvmPasses& passes);

/// Inlines the primitives that the target's device library defines.
void inline_primitives(llvm::Module& module);

}  // namespace heddle::compiler
