// Function pointers in device code. A function's address is a number that is hashed from its name. So it is the same in
// every kernel, variant and device, and a call through a pointer can become a switch over direct calls, which can be
// inlined and vectorised.
#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler {

/// Replaces every use of a function, other than a call of it, by its number. `module_key` goes into the hash of static
/// functions, whose names are not unique.
void number_function_addresses(llvm::Module& module, llvm::StringRef module_key);

bool has_numbered_address(const llvm::Function& function);

/// Copies the number of a declaration, whose address was taken, to the definition in another module.
void copy_address_number(const llvm::Function& from, llvm::Function& to);

/// Turns each call through a pointer into a switch over the numbered functions of its type. Any other value traps.
void expand_indirect_calls(llvm::Module& module);

}  // namespace heddle::compiler
