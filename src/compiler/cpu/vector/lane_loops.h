// A loop in which each thread walks its own stretch of memory, for its own number of steps, and does little else, is
// slower as a vector: every access is a gather, and the lanes wait for the longest. Such a loop runs lane by lane.
#pragma once

#include <vector>

#include "compiler/cpu/vector/divergence.h"

namespace heddle::compiler::cpu {

bool is_faster_by_lane(const llvm::Loop& loop, const Divergence& divergence);

/// Moves those loops into functions, which the vectoriser calls for each lane.
/// Needs apply_layout and normalize_control_flow, and does not keep the latter.
std::vector<llvm::Function*> outline_lane_loops(llvm::Function& thread, const Layout& layout);

/// Once the caller is vectorised, inlines and erases them.
void inline_lane_loops(const std::vector<llvm::Function*>& loops);

}  // namespace heddle::compiler::cpu
