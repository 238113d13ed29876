// Makes kernels that were built with -g -O0 readable in a CPU debugger.
#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler {

/// Prepares a module that was built with -g -O0 for a debugger, and leaves any other alone.
///
/// threadIdx, shared variables and device variables have no fixed address on a CPU. So each of the user's functions
/// gets locals that show its thread's position and the variables that it uses. Functions from Heddle's and the system's
/// headers lose their debug information, unless they lead to the user's code, so that stepping skips them.
void describe_for_debugger(llvm::Module& module);

/// Whether describe_for_debugger marked the function as one that a debugger can stop in.
bool is_debuggable(const llvm::Function& function);

/// Whether the code comes from Heddle's or the system's headers.
bool is_in_library(const llvm::DIScope& scope);

}  // namespace heddle::compiler
