// Some loops are slower as a vector: those in which each thread walks its own stretch of memory, so that every access
// is a gather, nests that branch on what they gather, and those with gathers for which few lanes are left. They run
// lane by lane.
#pragma once

#include <vector>

#include "compiler/cpu/target/machine.h"
#include "compiler/cpu/vector/layout.h"
#include "compiler/ir/llvm_passes.h"

namespace heddle::compiler::cpu {

/// Moves or copies those loops into functions, which the vectoriser calls for each lane.
/// Needs apply_layout and normalize_control_flow, and does not keep the latter.
void outline_lane_loops(llvm::Function& thread, const Layout& layout, const Machine& machine, LlvmPasses& passes);

/// Once the caller is vectorised, inlines and erases them.
void inline_lane_loops(llvm::Module& module);

}  // namespace heddle::compiler::cpu
