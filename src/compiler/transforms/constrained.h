// Removes constrained floating-point intrinsics.
#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler {

/// Turns constrained floating-point operations, such as `#pragma clang fp exceptions` produces, into ordinary ones. No
/// device has exception flags or a rounding mode that a kernel could read or set, so the two mean the same.
void relax_constrained_arithmetic(llvm::Module& module);

}  // namespace heddle::compiler
