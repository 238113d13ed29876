// A chunk is suspended at each barrier, and now and then while it spins, so that the block's other chunks can run.
#pragma once

#include <llvm/IR/Instructions.h>

#include <vector>

#include "compiler/cpu/vector/frame.h"

namespace heddle::compiler::cpu {

struct Suspension {
  llvm::CallInst* call;      // The barrier or yield. It is the last thing that its block does.
  llvm::BasicBlock* resume;  // That block's only successor.
};

/// Finds the chunk function's suspensions, and sees to it that no SSA value lives across one: each is saved in the
/// frame, or computed again, and reaches its uses through a variable. `votes` holds a counting barrier's result.
std::vector<Suspension> isolate_suspensions(llvm::Function& chunk, llvm::AllocaInst* votes, Frame& frame);

/// Once the variables are promoted: removes each save of a value that was restored from the same place.
void remove_unchanged_saves(llvm::Function& function);

}  // namespace heddle::compiler::cpu
