// Compiles a kernel for `heddle check`.
#pragma once

#include <llvm/IR/Function.h>

#include "abi/compile_request.h"
#include "compiler/ir/llvm_passes.h"

namespace heddle::compiler {

inline constexpr llvm::StringLiteral kCheckThread = "heddle_check_thread";

// Attributes of such a call. The first is the length of its value. With the others, it is needed only for an access
// that is misaligned or leaves its object, whose size is 0 unless the base is its start.
inline constexpr llvm::StringLiteral kValueBytes = "check-value-bytes";
inline constexpr llvm::StringLiteral kAccessBytes = "check-access-bytes";
inline constexpr llvm::StringLiteral kAccessAlignment = "check-alignment";
inline constexpr llvm::StringLiteral kObjectBytes = "check-object-bytes";

/// Inlines the kernel and adds calls to the checker (abi/check.h), before any pass that could merge or remove a fault.
/// Returns the encoded KernelNotes.
std::string instrument(llvm::Function& kernel, const CompileOptions& options, LlvmPasses& passes);

/// A function of the checker's, which is found when the kernel is loaded.
llvm::Function* declare_hook(llvm::Module& module, llvm::StringRef name, llvm::Type* result,
                             llvm::ArrayRef<llvm::Value*> arguments);

}  // namespace heddle::compiler
