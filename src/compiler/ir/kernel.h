// The state that a kernel carries from pass to pass. It is all kept in attributes of the kernel's function, so the IR
// that one pass prints is all that the next one needs.
#pragma once

#include <llvm/IR/Module.h>

#include "abi/compile_request.h"

namespace heddle::compiler {

/// The function that the passes work on: the kernel, or the thread, chunk or block function that has replaced it. It is
/// the module's only exported definition. Null if there is none.
llvm::Function* find_kernel(llvm::Module& module);

/// The numbers in an attribute such as "heddle-block"="16,16,1". Empty if the function lacks it.
/// Throws invalid_value if it holds anything else.
llvm::SmallVector<uint64_t, 4> read_numbers(const llvm::Function& function, llvm::StringRef attribute);
void write_numbers(llvm::Function& function, llvm::StringRef attribute, llvm::ArrayRef<uint64_t> numbers);

/// What the kernel is being compiled for. An option that has no attribute has its default.
CompileOptions read_options(const llvm::Function& kernel);
void write_options(llvm::Function& kernel, const CompileOptions& options);

}  // namespace heddle::compiler
