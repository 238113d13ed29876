// Lets a debugger set breakpoints in kernels that have not been compiled yet.
#pragma once

#include <llvm/IR/DataLayout.h>
#include <string>
#include <string_view>

namespace heddle::compiler {

/// Returns bitcode for the host's object file, with a stand-in for each debuggable function of the container. A
/// stand-in never runs, but has the original's name, lines and variables.
///
/// A kernel's code exists only once it has been launched. Without stand-ins, a debugger would until then move a
/// breakpoint on one of its lines to the next line of host code, and refuse a condition that names its variables.
std::string make_stand_ins(std::string_view container, const llvm::DataLayout& host_layout);

}  // namespace heddle::compiler
