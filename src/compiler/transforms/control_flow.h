// Brings control flow into the normal form that the analyses and the vectoriser expect.
#pragma once

#include "compiler/ir/llvm_passes.h"

namespace heddle::compiler {

/// Afterwards the function has no switch, no `unreachable` and at most one return, and every loop is reducible and in
/// LLVM's loop-simplify and LCSSA forms.
void normalize_control_flow(llvm::Function& function, LlvmPasses& passes);

}  // namespace heddle::compiler
