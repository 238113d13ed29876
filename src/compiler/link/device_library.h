#pragma once

#include <llvm/IR/Module.h>

#include <memory>

#include "abi/compile_request.h"

namespace heddle::compiler {

/// lib/heddle/cpu.bc or cuda.bc, with function bodies still unread.
std::unique_ptr<llvm::Module> open_device_library(Target target, llvm::LLVMContext& context);

/// Turns the maths intrinsics that would need a C library into calls of the device library's functions.
void redirect_math_intrinsics(llvm::Module& module);

/// Redirects those intrinsics, and brings in what the module needs of the device library.
/// With portable maths, it also leaves the back ends no choice that could change a result.
void link_device_library(llvm::Module& module, const CompileOptions& options);

}  // namespace heddle::compiler
