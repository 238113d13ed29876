#pragma once

#include "compiler/ir/llvm_passes.h"

namespace heddle::compiler {

/// Leaves two-way branches, one return, and natural loops in LLVM's simplified, closed form.
void normalize_control_flow(llvm::Function& function, LlvmPasses& passes);

}  // namespace heddle::compiler
