// Small changes that bring clang's IR within what PTX allows.
#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler::cuda {

/// Gives every definition a name that is valid in PTX, which allows few characters and reserves some names. Only the
/// entry's name, and the names of the driver's functions, matter outside the module.
void settle_names(llvm::Function& kernel);

/// Gives a kernel parameter that is an empty struct a size of one byte, since PTX has no parameter of size 0.
void widen_empty_parameters(llvm::Function& kernel);

/// Makes `x % 0` give `x`, as it does on AMD's GPUs. NVIDIA's would give all ones.
void define_remainders_by_zero(llvm::Module& module);

/// Clang marks all inline assembly convergent, so no pass may move it. This clears the mark on the device library's asm
/// statements that touch no memory, such as reads of special registers.
void free_pure_assembly(llvm::Module& module);

}  // namespace heddle::compiler::cuda
