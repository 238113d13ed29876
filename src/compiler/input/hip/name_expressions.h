// Finds the symbols that hipRTC's name expressions stand for.
#pragma once

#include <llvm/IR/Module.h>

#include <string>
#include <vector>

namespace heddle::compiler {

/// hipRTC appends a variable `__heddle_name_N` to the source for each expression, with the expression as its value.
/// This returns the symbols that those point into, with an empty string where there is none. It makes the variables
/// private, so that they are dropped as unused.
std::vector<std::string> take_lowered_names(llvm::Module& module);

}  // namespace heddle::compiler
