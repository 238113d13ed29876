// `long double` in SYCL device code.
#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler {

/// Computes with SYCL's 128-bit `long double` in double precision, as HIP does, while memory keeps the host's format.
/// Clang refuses the type in a kernel's own body, but not in the functions that it calls. Needs
/// relax_constrained_arithmetic, and assumes that every undefined function belongs to the device library.
void narrow_long_doubles(llvm::Module& module);

}  // namespace heddle::compiler
