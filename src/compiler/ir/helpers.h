// Small helpers for reading and editing LLVM IR.
#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include <string>
#include <vector>

namespace heddle::compiler {

/// Clang's address space for __shared__ variables.
inline constexpr unsigned kSharedAddressSpace = 3;

inline bool is_kernel(const llvm::Function& function) {
  return function.getCallingConv() == llvm::CallingConv::PTX_Kernel;
}

/// The function's instructions of type `Kind`. The list is a snapshot, so the caller may edit the function as it
/// iterates.
template <class Kind = llvm::Instruction>
std::vector<Kind*> instructions_of(llvm::Function& function) {
  std::vector<Kind*> found;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (auto* match = llvm::dyn_cast<Kind>(&instruction)) found.push_back(match);
  }
  return found;
}

template <class Kind = llvm::Instruction>
std::vector<Kind*> instructions_of(llvm::Module& module) {
  std::vector<Kind*> found;
  for (llvm::Function& function : module) llvm::append_range(found, instructions_of<Kind>(function));
  return found;
}

std::vector<llvm::CallInst*> calls_to(llvm::Module& module, llvm::StringRef name);

/// The name of the function that `value` calls. Empty unless `value` is a direct call.
llvm::StringRef callee_name(const llvm::Value& value);

/// The function that `value` calls, if the module defines it and it is not a primitive. Otherwise null.
llvm::Function* defined_callee(const llvm::Value& value);

/// Calls a function of the runtime or the device library, and declares it if need be.
llvm::CallInst* call_service(llvm::IRBuilderBase& builder, llvm::StringRef name, llvm::Type* result,
                             llvm::ArrayRef<llvm::Value*> arguments);

/// The blocks at whose start `value` is live.
llvm::SmallSetVector<const llvm::BasicBlock*, 16> blocks_that_need(const llvm::Instruction& value);

/// Replaces all uses of `instruction` and erases it. `replacement` may be null if there are no uses.
void replace(llvm::Instruction* instruction, llvm::Value* replacement);

/// Replaces each use of `variable` by the address that the callback builds at the top of the using function, and erases
/// the variable.
void replace_variable(llvm::GlobalVariable* variable,
                      llvm::function_ref<llvm::Value*(llvm::Instruction* before)> address);

/// The globals that a function's body, a variable's initialiser or an alias refers to.
std::vector<llvm::GlobalValue*> referenced_globals(llvm::GlobalValue& global);

/// Erases every global for which `keep` is false. The globals that stay must not refer to them.
void erase_globals(llvm::Module& module, llvm::function_ref<bool(llvm::GlobalValue&)> keep);

/// Erases every global that `root` does not reach, and makes the remaining functions and constants internal, except
/// `root`.
void keep_only_reachable(llvm::Function& root);

/// "file:line:column", or empty without line information. Inlined code gives its outermost caller's place.
std::string source_location(const llvm::Instruction& instruction);

/// Reports an error in the user's code: throws compile_failed, with the instruction's source location.
[[noreturn]] void reject(const llvm::Instruction& instruction, const std::string& problem);

/// Throws Status::internal if `module` is not valid IR.
void verify(const llvm::Module& module, llvm::StringRef after_step);

}  // namespace heddle::compiler
