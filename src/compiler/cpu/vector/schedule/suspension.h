// Keeps values alive across suspensions. A chunk is suspended at each barrier, and now and then while it spins, so that
// the block's other chunks can run. schedule.h has an example.
#pragma once

#include <llvm/IR/Instructions.h>

#include <vector>

#include "compiler/cpu/vector/frame.h"

namespace heddle::compiler::cpu {

struct Suspension {
  llvm::CallInst* call;      // The barrier or yield. It is the last thing that its block does.
  llvm::BasicBlock* resume;  // That block's only successor.
};

/// Finds the chunk function's suspensions, and ensures that no SSA value is live across one. Each such value is either
/// saved in the frame or recomputed, and reaches its uses through an alloca. The result of a counting barrier is read
/// from `votes`.
std::vector<Suspension> isolate_suspensions(llvm::Function& chunk, llvm::AllocaInst* votes, Frame& frame);

/// Removes each save of a value that was just restored from the same slot. Run it after those allocas are promoted.
void remove_unchanged_saves(llvm::Function& function);

}  // namespace heddle::compiler::cpu
