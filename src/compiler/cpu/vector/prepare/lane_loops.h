// Lane loops: loops that run for one lane after another, because they are slower as a vector. There are three kinds:
// loops in which each thread walks its own range of memory, so that every access is a gather; loop nests that branch on
// what they gather; and loops with gathers in which only a few lanes are still active.
#pragma once

#include <vector>

#include "compiler/cpu/target/machine.h"
#include "compiler/cpu/vector/layout.h"
#include "compiler/ir/llvm_passes.h"

namespace heddle::compiler::cpu {

/// Outlines each lane loop into a function, which the vectoriser calls for each active lane. A loop that is quicker
/// that way only for few lanes is copied, and the chunk switches to the copy when few are left. Needs apply_layout and
/// normalize_control_flow, and does not preserve the normal form.
void outline_lane_loops(llvm::Function& thread, const Layout& layout, const Machine& machine, LlvmPasses& passes);

/// Inlines and erases those functions. Run it once their caller is vectorised.
void inline_lane_loops(llvm::Module& module);

}  // namespace heddle::compiler::cpu
