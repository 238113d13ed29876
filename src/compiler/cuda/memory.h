// Where a kernel's variables, tables and shared memory go on an NVIDIA GPU.
#pragma once

#include <llvm/IR/Module.h>

#include <vector>

#include "abi/compile_request.h"

namespace heddle::compiler::cuda {

/// Moves everything in the constant address space to the global one. The runtime keeps __constant__ variables in global
/// memory, and the constant cache would serve lanes that read different entries of a table one at a time. Run it after
/// inlining.
void leave_constant_space(llvm::Module& module);

/// Merges all `extern __shared__` arrays into one variable. They name the same bytes, but LLVM would assume that they
/// do not alias.
void merge_dynamic_shared(llvm::Module& module);

/// Replaces the runtime's variables by addresses from the variable table, and returns that table's entries.
std::vector<VariableReference> lower_variable_table(llvm::Module& module);

/// Returns the size of the static shared memory, including any padding for a large alignment. If that exceeds the
/// driver's limit, the variables move to the start of the dynamic shared memory.
uint64_t place_shared_memory(llvm::Module& module);

/// Turns llvm.ptrmask, which va_arg and __builtin_align_up use, into an offset from the pointer. LLVM 22 produces
/// invalid IR from it when it infers address spaces.
void expand_pointer_masks(llvm::Module& module);

}  // namespace heddle::compiler::cuda
