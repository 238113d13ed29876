// Removes the attributes of clang's output that would mislead later passes.
#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler {

/// Removes clang's choices of a target and of what to inline and optimise, which Heddle makes anew for each device.
void drop_front_end_choices(llvm::Module& module);

/// Removes `noundef` from a shuffle's value and result. Lanes that only receive from a shuffle often pass it an
/// uninitialised value, and LLVM would conclude from the attribute that those lanes never get there.
void allow_undefined_shuffle_values(llvm::Module& module);

}  // namespace heddle::compiler
