// Merges the accesses to adjacent members of a struct.
#pragma once

#include "compiler/cpu/vector/layout.h"

namespace heddle::compiler::cpu {

/// Where threads use an array of small structs, merges the loads, or the stores, of adjacent members into one access of
/// a short vector: `p[i].x` and `p[i].y` become one load of <2 x float>. The chunk then moves that memory once, instead
/// of once for each member. Needs normalize_control_flow.
void group_members(llvm::Function& thread, const Layout& layout);

}  // namespace heddle::compiler::cpu
