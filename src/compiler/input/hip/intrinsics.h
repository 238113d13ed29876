#pragma once

#include <llvm/IR/Instructions.h>

namespace heddle::compiler {

/// Whether every back end can run this call of one of LLVM's intrinsics, once the pipeline has lowered it. The answer
/// is no for whatever is not listed, since a code generator meets an intrinsic that it lacks with a fatal error.
bool is_portable_intrinsic(const llvm::CallInst& call);

}  // namespace heddle::compiler
