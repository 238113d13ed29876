// Gives the user an error, with a source line, for code that no device can run.
#pragma once

#include <llvm/IR/Function.h>
#include "abi/compile_request.h"

namespace heddle::compiler {

/// Rejects what no back end can run: exceptions, computed gotos, thread-local variables, launches from a
/// kernel, intrinsics that are not portable, atomics of unsupported sizes, and excessive alignments or locals. It only
/// marks a call of one of AMD's builtins that is missing, for reject_refusals.
void reject_unsupported(llvm::Function& function);

/// Rejects a marked call (ir/refusals.h) that a kernel can reach. `warp_size` is 0 if it is not known.
void reject_refusals(llvm::Module& module, unsigned warp_size);

/// Rejects atomics on 16 bytes if the GPU has none.
void reject_wide_atomics(llvm::Module& module, const CudaOptions& options);

/// Rejects the first use of a function or variable that nothing defines, unless a target will resolve it.
void reject_undefined(llvm::Module& module);

}  // namespace heddle::compiler
