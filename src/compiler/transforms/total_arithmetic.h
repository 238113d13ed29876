// Gives integer operations a defined result for every operand, so that they may also run in inactive lanes.
#pragma once

#include <llvm/IR/Function.h>

namespace heddle::compiler {

/// Afterwards division never traps, shifts take their amount modulo the width, and conversions to integers saturate.
void make_arithmetic_total(llvm::Function& function);

}  // namespace heddle::compiler
