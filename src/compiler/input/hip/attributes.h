#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler {

/// Removes clang's choices of a target and of what to inline and optimise, which Heddle makes anew for each device.
void drop_front_end_choices(llvm::Module& module);

/// Lanes that only receive from a shuffle often pass it an uninitialised value. Clang marks the argument `noundef`,
/// from which LLVM would conclude that those lanes never get there. This removes the mark.
void allow_undefined_shuffle_values(llvm::Module& module);

}  // namespace heddle::compiler
