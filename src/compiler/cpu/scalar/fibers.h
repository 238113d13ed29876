#pragma once

#include <llvm/IR/Function.h>

namespace heddle::compiler::cpu {

/// Scalar mode: turns barriers and warp operations into calls of the back end's services, and numbers the sites at
/// which a warp's lanes wait for each other (abi/cpu_kernel.h). Returns whether a thread can now be suspended.
/// Needs normalize_control_flow on every function.
bool lower_to_fibers(llvm::Function& thread);

}  // namespace heddle::compiler::cpu
