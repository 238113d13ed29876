// Prints what the divergence analysis finds. Each line is an IR comment, so the output can precede the IR itself.
#pragma once

#include <llvm/IR/Function.h>
#include <llvm/Support/raw_ostream.h>

#include "compiler/cpu/vector/layout.h"

namespace heddle::compiler::cpu {

/// Writes each value's shape, as in `; %index: strided 1, aligned 5`.
void print_shapes(llvm::Function& thread, const Layout& layout, llvm::raw_ostream& output);

/// Writes a line on each block's lanes and branch, as in `; %loop: some lanes, divergent loop, divergent branch`.
void print_divergence(llvm::Function& thread, const Layout& layout, llvm::raw_ostream& output);

}  // namespace heddle::compiler::cpu
