// Where a kernel's variables, tables and shared memory go on an NVIDIA GPU.
#pragma once

#include <llvm/IR/Module.h>

#include <vector>

#include "abi/compile_request.h"

namespace heddle::compiler::cuda {

/// Moves all that is in the constant address space to the global one. The runtime keeps __constant__ variables there,
/// and the constant cache would serve a table's lanes one at a time. Run it after inlining.
void leave_constant_space(llvm::Module& module);

/// Makes all `extern __shared__` arrays one variable. They name the same bytes, and LLVM would take them to be
/// distinct.
void merge_dynamic_shared(llvm::Module& module);

/// Replaces the runtime's variables by addresses from the variable table, and returns that table's entries.
std::vector<VariableReference> lower_variable_table(llvm::Module& module);

/// Returns the bytes of static shared memory. If they are more than the driver allows, they become the start of the
/// dynamic memory. They include the spare bytes that a large alignment takes.
uint64_t place_shared_memory(llvm::Module& module);

/// Turns llvm.ptrmask, as va_arg and __builtin_align_up use it, into an offset. LLVM 22 makes invalid code of it when
/// it infers address spaces.
void expand_pointer_masks(llvm::Module& module);

}  // namespace heddle::compiler::cuda
