// A device function's address is a number made from its name. So it means the same in every kernel, variant and
// device, and a call through a pointer can become a switch over direct calls, which inline and vectorise.
#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler {

/// Replaces every use of a function that is not a call by its number. `module_key` keeps static functions apart.
void number_function_addresses(llvm::Module& module, llvm::StringRef module_key);

bool has_numbered_address(const llvm::Function& function);

/// For a declaration whose address was taken in another module than the one that defines it.
void copy_address_number(const llvm::Function& from, llvm::Function& to);

/// Turns each call through a pointer into a switch over the numbered functions of its type. Any other value traps.
void expand_indirect_calls(llvm::Module& module);

}  // namespace heddle::compiler
