// Links kernels with the device library, which src/devicelib builds to bitcode.
#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include <memory>

#include "abi/compile_request.h"

namespace heddle::compiler {

/// Opens lib/heddle/cpu.bc or cuda.bc lazily, without reading function bodies.
std::unique_ptr<llvm::Module> open_device_library(Target target, llvm::LLVMContext& context);

/// Whether the device library has a function or a variable of this name.
bool is_in_device_library(llvm::StringRef name);

/// Calls __ocml_NAME_f32 or __ocml_NAME_f64, converting from and to any floating-point type. A vector takes one call
/// for each element.
llvm::Value* call_maths(llvm::IRBuilder<>& builder, llvm::StringRef name, llvm::Type* result,
                        llvm::SmallVector<llvm::Value*> arguments);

/// Turns the maths intrinsics that would need a C library into calls of the device library's functions.
void redirect_math_intrinsics(llvm::Module& module);

/// Redirects those intrinsics, and links in what the module needs from the device library. With portable maths, it also
/// removes every freedom that would let targets give different results.
void link_device_library(llvm::Module& module, const CompileOptions& options);

}  // namespace heddle::compiler
