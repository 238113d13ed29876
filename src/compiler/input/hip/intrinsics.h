// The list of LLVM's intrinsics that kernels may use.
#pragma once

#include <llvm/IR/Instructions.h>

namespace heddle::compiler {

/// Whether every back end can run this call of an LLVM intrinsic, once the pipeline has lowered it. Any intrinsic that
/// is not listed is refused, since a code generator dies with a fatal error on one that it lacks.
bool is_portable_intrinsic(const llvm::CallInst& call);

}  // namespace heddle::compiler
