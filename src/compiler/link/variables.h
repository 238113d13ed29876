// __device__ and __constant__ variables live in the runtime, so that every kernel and variant sees the same copy.
#pragma once

#include <llvm/IR/Module.h>

#include <deque>
#include <string>
#include <vector>

#include "abi/compile_request.h"
#include "support/container.h"

namespace heddle::compiler {

/// `ptr (i32 index)`: the generic address of an entry of CompiledKernel::variables. Each target resolves it.
inline constexpr llvm::StringLiteral kVariableAddress = "__heddle_variable";

/// Describes the variables that the runtime must hold, and clears their initialisers. That includes the constants
/// that point to them or that they point to. `storage` owns the initial bytes. Function addresses must be numbered.
std::vector<VariableInfo> extract_variables(llvm::Module& module, std::deque<std::string>& storage);

/// Notes on each variable which module of a request defines it, before linking renames it.
void note_variable_owner(llvm::Module& module, uint32_t module_index);

/// Replaces the runtime's variables by calls to kVariableAddress. Best done late: until then, LLVM knows that
/// they are distinct, and which are constant.
std::vector<VariableReference> lower_variables(llvm::Module& module);

}  // namespace heddle::compiler
