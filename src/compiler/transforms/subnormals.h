// Flushes subnormal numbers to zero, in the functions of files that were built with a flag that asks for it.
//
// Clang records the request as an attribute of each function. Inlining would lose that attribute, and x86 has only one
// flush mode for floats and doubles together. So each flush becomes an explicit operation.
#pragma once

#include <llvm/IR/Module.h>

#include "abi/compile_request.h"

namespace heddle::compiler {

/// Wraps the operands and results of arithmetic in llvm.canonicalize, in the functions that flush. A call of the maths
/// library counts as one operation, so this runs just before link_device_library. It runs after expand_intrinsics,
/// which removes the program's own llvm.canonicalize. A GPU's float instructions can flush at no cost, so those are
/// left unmarked where possible.
void mark_flushes(llvm::Module& module, const CompileOptions& options);

/// Turns each llvm.canonicalize into integer operations, unless its operand is flushed already or is a product that
/// may be fused into its sum.
void lower_flushes(llvm::Module& module);

}  // namespace heddle::compiler
