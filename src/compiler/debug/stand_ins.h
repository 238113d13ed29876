#pragma once

#include <llvm/IR/DataLayout.h>
#include <string>
#include <string_view>

namespace heddle::compiler {

/// Bitcode for the host's object, with a function that never runs for each of the container's debuggable ones. It has
/// the same name, lines and variables.
///
/// A kernel's code exists only once it is launched. Until then, a debugger would move a breakpoint on one of its lines
/// to the next line of host code, and refuse a condition that names its variables.
std::string make_stand_ins(std::string_view container, const llvm::DataLayout& host_layout);

}  // namespace heddle::compiler
