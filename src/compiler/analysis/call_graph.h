// Queries about a module's direct calls.
#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/Module.h>

#include <vector>

namespace heddle::compiler {

/// The functions that can call themselves, directly or through others.
llvm::DenseSet<llvm::Function*> recursive_functions(llvm::Module& module);

/// `root` and the defined functions that it reaches, with callees before their callers except in a recursion. `root` is
/// last.
std::vector<llvm::Function*> callees_first(llvm::Function& root);

}  // namespace heddle::compiler
