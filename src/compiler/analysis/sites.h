// Numbers the places where a warp's lanes meet, for the schedulers that provide lockstep in software (abi/sites.h).
#pragma once

#include <llvm/IR/Function.h>

#include <vector>

#include "abi/sites.h"

namespace heddle::compiler {

/// A place where a warp's lanes meet (abi/sites.h).
struct Site {
  /// A marker, a warp operation, a call of a function that has sites, or the branch at the end of a loop.
  llvm::Instruction* instruction;
  uint32_t number;
  /// This and the fields below are set only at the end of a waiting loop.
  llvm::BasicBlock* preheader = nullptr;
  uint32_t entry_number = 0;  // A site number for the end of the preheader, if a target wants lanes to meet there.
  bool is_lock = false;
};

/// The sites of `kernel` and of all that it calls. Needs normalize_control_flow on each of those functions.
std::vector<Site> find_sites(llvm::Function& kernel);

}  // namespace heddle::compiler
