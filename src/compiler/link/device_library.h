#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include <memory>

#include "abi/compile_request.h"

namespace heddle::compiler {

/// lib/heddle/cpu.bc or cuda.bc, with function bodies still unread.
std::unique_ptr<llvm::Module> open_device_library(Target target, llvm::LLVMContext& context);

/// Calls __ocml_NAME_f32 or __ocml_NAME_f64, for a result of any real type, and on each element of a vector.
llvm::Value* call_maths(llvm::IRBuilder<>& builder, llvm::StringRef name, llvm::Type* result,
                        llvm::SmallVector<llvm::Value*> arguments);

/// Turns the maths intrinsics that would need a C library into calls of the device library's functions.
void redirect_math_intrinsics(llvm::Module& module);

/// Redirects those intrinsics, and brings in what the module needs of the device library.
/// With portable maths, it also leaves the back ends no choice that could change a result.
void link_device_library(llvm::Module& module, const CompileOptions& options);

}  // namespace heddle::compiler
