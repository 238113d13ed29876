// Compiles a kernel for `heddle check`.
#pragma once

#include <llvm/IR/Function.h>

#include "abi/compile_request.h"
#include "compiler/ir/llvm_passes.h"

namespace heddle::compiler {

/// The checker's function that instrument() calls for each event of one thread.
inline constexpr llvm::StringLiteral kCheckThread = "heddle_check_thread";

// Attributes of a kCheckThread call, for the vectoriser. kValueBytes is the size of the call's value. The others are
// set when only bounds are checked, and the call is then needed only if the access is misaligned or leaves its object.
// kObjectBytes is 0 unless the object's size is known and the base is its start.
inline constexpr llvm::StringLiteral kValueBytes = "check-value-bytes";
inline constexpr llvm::StringLiteral kAccessBytes = "check-access-bytes";
inline constexpr llvm::StringLiteral kAccessAlignment = "check-alignment";
inline constexpr llvm::StringLiteral kObjectBytes = "check-object-bytes";

/// Inlines the kernel's callees, and adds calls to the checker (abi/check.h). It runs before any pass that could merge
/// or remove a faulty access. Returns the encoded KernelNotes.
std::string instrument(llvm::Function& kernel, const CompileOptions& options, LlvmPasses& passes);

/// Declares one of the checker's functions. It is weak, and is resolved when the kernel is loaded.
llvm::Function* declare_hook(llvm::Module& module, llvm::StringRef name, llvm::Type* result,
                             llvm::ArrayRef<llvm::Value*> arguments);

}  // namespace heddle::compiler
