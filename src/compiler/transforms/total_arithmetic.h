#pragma once

#include <llvm/IR/Function.h>

namespace heddle::compiler {

/// Division never traps, shifts take their amount modulo the width, and conversions to integers saturate.
void make_arithmetic_total(llvm::Function& function);

}  // namespace heddle::compiler
