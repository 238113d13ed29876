// Calls of the device library, which defines AMD's builtins. An instruction that has a builtin is a call of that.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace heddle::compiler::assembly::amd {

/// The type of __builtin_amdgcn_NAME, or null if the library lacks it. A name that starts with `__` stands for itself.
llvm::FunctionType* builtin_type(llvm::LLVMContext& context, const llvm::Twine& name);

/// Calls that function with the bits of `arguments`, whatever their types.
llvm::Value* call_builtin(llvm::IRBuilderBase& builder, const llvm::Twine& name,
                          llvm::ArrayRef<llvm::Value*> arguments);

/// Calls a function of heddle/primitives.h, whose types the arguments must have.
llvm::Value* call_primitive(llvm::IRBuilderBase& builder, llvm::StringRef name, llvm::Type* result,
                            llvm::ArrayRef<llvm::Value*> arguments);

}  // namespace heddle::compiler::assembly::amd
