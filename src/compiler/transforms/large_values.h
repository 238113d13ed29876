// Passes large structs through memory. Clang returns a struct of any size as one value, and PTX copies a by-value
// argument byte for byte. Code generators spend time on each member of such a value, and fail on the largest.
#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler {

/// Makes each function with a large result write it through an added last parameter. The change depends only on a
/// function's type, so calls through pointers still match their targets.
void return_large_values_in_memory(llvm::Module& module);

/// Has the caller copy each large argument, and pass the copy's address. It assumes that every call is direct.
void pass_large_values_by_address(llvm::Module& module);

}  // namespace heddle::compiler
