// Scalar mode, in which each thread runs as a fiber.
#pragma once

#include <llvm/IR/Function.h>

namespace heddle::compiler::cpu {

/// Turns barriers, and the sites at which a warp's lanes meet (abi/sites.h), into calls of the back end's services.
/// Returns whether a thread can now be suspended, and so needs a fiber.
/// Needs normalize_control_flow on every function.
bool lower_to_fibers(llvm::Function& thread);

}  // namespace heddle::compiler::cpu
