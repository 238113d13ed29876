// __device__ and __constant__ variables live in the runtime, so that every kernel and variant sees the same copy.
#pragma once

#include <llvm/IR/Module.h>

#include <deque>
#include <string>
#include <vector>

#include "abi/compile_request.h"
#include "support/container.h"

namespace heddle::compiler {

/// A `ptr (i32 index)` function that stands for the generic address of an entry of CompiledKernel::variables. Each
/// target resolves it.
inline constexpr llvm::StringLiteral kVariableAddress = "__heddle_variable";

/// Describes the variables that the runtime must hold, and clears their initialisers. They include the constants that
/// point to such a variable, or that one points to. `storage` owns the initial bytes. Needs number_function_addresses.
std::vector<VariableInfo> extract_variables(llvm::Module& module, std::deque<std::string>& storage);

/// Records on each of the runtime's variables its name, and which module of the request defines it, before linking
/// renames it.
void note_variable_owner(llvm::Module& module, uint32_t module_index);

/// Replaces the runtime's variables by calls to kVariableAddress, and returns the table that those index. Run it late:
/// until then, LLVM knows that the variables do not alias, and which are constant.
std::vector<VariableReference> lower_variables(llvm::Module& module);

}  // namespace heddle::compiler
