// Clang returns a struct of any size as one value, and PTX passes one by value byte for byte. Code generators take time
// for each member of such a value, and fail on the largest, so these go through memory.
#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler {

/// Makes each function with a large result write it through a further, last parameter. It goes by types, so calls
/// through pointers still match their targets.
void return_large_values_in_memory(llvm::Module& module);

/// Has the caller copy each large argument, and pass the copy's address. It assumes that every call is direct.
void pass_large_values_by_address(llvm::Module& module);

}  // namespace heddle::compiler
