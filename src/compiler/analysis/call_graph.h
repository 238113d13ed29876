#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/Module.h>

#include <vector>

namespace heddle::compiler {

/// The functions that can reach themselves.
llvm::DenseSet<llvm::Function*> recursive_functions(llvm::Module& module);

/// The defined functions that `root` reaches and then `root`, each after those it calls, cycles aside.
std::vector<llvm::Function*> callees_first(llvm::Function& root);

}  // namespace heddle::compiler
