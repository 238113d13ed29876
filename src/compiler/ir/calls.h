// Calls whose types differ from the callee's only in the names of structs.
//
// LLVM's linker gives a struct of the incoming module the name of any struct of the destination that has the same
// members. So a function that returns `Pair` may come to return `int2`, while its callers still expect `Pair`.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace heddle::compiler {

/// Whether the call's type and the function's are the same, apart from the names of structs.
bool can_call(const llvm::CallInst& call, const llvm::Function& function);

/// Builds a copy of `call` that calls `function`, and returns its result in the original's type. can_call must hold.
llvm::Value* call_instead(llvm::IRBuilderBase& builder, const llvm::CallInst& call, llvm::Function& function);

/// Gives each such direct call its callee's type. LLVM does not treat a call of another type as a call of that
/// function.
void retype_calls(llvm::Module& module);

}  // namespace heddle::compiler
