#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler {

/// Prepares a module that was built with -g -O0 for a debugger, and leaves any other alone.
///
/// A CPU has no one address for what a GPU keeps in registers and address spaces. So each of the user's functions gets
/// locals that stand for its thread's position and for the variables that it uses. Functions of Heddle's and the
/// system's headers lose their debug information, unless they lead to the user's, so that a step passes over them.
void describe_for_debugger(llvm::Module& module);

/// Whether describe_for_debugger chose the function as one to stop in.
bool is_debuggable(const llvm::Function& function);

/// Whether the code comes from Heddle's or the system's headers.
bool is_in_library(const llvm::DIScope& scope);

}  // namespace heddle::compiler
