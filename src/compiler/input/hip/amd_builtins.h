// AMD's builtins are calls of the device library's functions, which the clang plug-in declares. This handles what that
// leaves: builtins that cannot be called, and LLVM's AMDGPU intrinsics, which libraries declare by their names.
#pragma once

#include <llvm/IR/Module.h>

#include <string>

namespace heddle::compiler {

/// Whether the name belongs to AMD's compiler or device libraries, so that no other file of a program can define it.
bool is_amd_function(llvm::StringRef name);

/// Why a kernel may not call `callee`, if it is one of AMD's functions that the chip or Heddle lacks. Otherwise empty.
std::string objection_to_amd_function(const llvm::Function& callee);

/// Turns each call of an llvm.amdgcn intrinsic into a call of the builtin that does the same, if there is one.
void lower_amd_intrinsics(llvm::Module& module);

}  // namespace heddle::compiler
