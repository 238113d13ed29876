#pragma once

#include <llvm/IR/Function.h>

#include <vector>

#include "abi/sites.h"

namespace heddle::compiler {

/// A place where a warp's lanes meet (abi/sites.h).
struct Site {
  /// A marker, a warp operation or a call, or else the branch that ends a loop.
  llvm::Instruction* instruction;
  uint32_t number;
  /// Only for the end of a waiting loop.
  llvm::BasicBlock* preheader = nullptr;
  uint32_t entry_number = 0;  // For a meeting at the end of the preheader, if a target wants one.
  bool is_lock = false;
};

/// The sites of `kernel` and of all that it calls. Needs normalize_control_flow on each of those functions.
std::vector<Site> find_sites(llvm::Function& kernel);

}  // namespace heddle::compiler
