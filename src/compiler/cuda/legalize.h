// Small changes that bring clang's IR within what PTX allows.
#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler::cuda {

/// Renames all that the module defines. PTX allows few characters in a name, and reserves some names. Only the entry's
/// and those that the driver provides matter outside.
void settle_names(llvm::Function& kernel);

/// Gives an empty struct one byte as a kernel's parameter, since PTX has no parameter of size 0.
void widen_empty_parameters(llvm::Function& kernel);

/// Makes a remainder by zero the dividend, as it is on AMD's GPUs. NVIDIA's set all its bits.
void define_remainders_by_zero(llvm::Module& module);

/// Clang takes all assembly to be a meeting of threads, which no pass may move. This frees the device library's reads
/// of registers, which are not.
void free_pure_assembly(llvm::Module& module);

}  // namespace heddle::compiler::cuda
