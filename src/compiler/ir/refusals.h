// Calls that Heddle cannot run, such as assembly that it lacks. They are errors only if a kernel can reach them.
//
// Programs guard such code with conditions that AMD's compiler folds before it would complain: a parameter that is
// false in every call, or a test of the warp size. So a call that no device can run is marked with the reason, and
// judged once its kernel has been optimised.
#pragma once

#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include <optional>

namespace heddle::compiler {

void mark_refused(llvm::CallInst& call, llvm::StringRef reason);
bool is_refused(const llvm::CallInst& call);

/// Marks a call that is refused only if its first argument, an integer, certainly does not come from a pointer.
void mark_needs_address(llvm::CallInst& call, llvm::StringRef reason);

struct Refusal {
  const llvm::CallInst* call;
  std::string reason;
  const llvm::Function* kernel;
};

/// A marked call that a kernel can still reach after inlining and folding. That work is done on a copy, and
/// only if the module has a marked call. `warp_size` is 0 if it is not known.
std::optional<Refusal> find_reached_refusal(llvm::Module& module, unsigned warp_size);

/// Replaces each call that mark_refused has marked by a trap.
void trap_refusals(llvm::Module& module);

}  // namespace heddle::compiler
