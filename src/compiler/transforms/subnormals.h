// Flushing subnormal numbers to zero, for the files that were built to.
//
// Clang states the wish as an attribute of each function. Inlining would lose that, and x86 has one switch for floats
// and doubles together, so the flushes become operations of their own.
#pragma once

#include <llvm/IR/Module.h>

#include "abi/compile_request.h"

namespace heddle::compiler {

/// Puts llvm.canonicalize on the operands and results of arithmetic in the functions that flush. A call of the maths
/// library counts as one operation, so this runs just before link_device_library, and after expand_intrinsics, which
/// removes the program's own llvm.canonicalize. A GPU's instructions flush for nothing, and are left to where they can.
void mark_flushes(llvm::Module& module, const CompileOptions& options);

/// Turns each llvm.canonicalize into integer operations, unless its operand is flushed already or is a product that
/// may be fused into its sum.
void lower_flushes(llvm::Module& module);

}  // namespace heddle::compiler
