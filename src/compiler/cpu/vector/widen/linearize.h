#pragma once

#include "compiler/cpu/target/machine.h"
#include "compiler/cpu/vector/layout.h"

namespace heddle::compiler::cpu {

/// Replaces the function of one thread by the function of one chunk, and returns that.
///
/// Where lanes part, the chunk runs each side in turn under a mask, and skips a side that no lane takes. A branch that
/// the lanes agree on stays a branch. This is the partial linearisation of Moll and Hack (PLDI 2018), with masks and
/// phis written as variables for mem2reg. Barriers and yields remain as calls, once for the chunk.
/// Needs apply_layout, lower_private_memory and normalize_control_flow.
llvm::Function& linearize(llvm::Function& thread, const Layout& layout, const Machine& machine);

}  // namespace heddle::compiler::cpu
