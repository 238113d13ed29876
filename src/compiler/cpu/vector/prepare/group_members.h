#pragma once

#include "compiler/cpu/vector/layout.h"

namespace heddle::compiler::cpu {

/// Where threads use an array of small structs, joins the loads, or the stores, of neighbouring members into one
/// access of a vector. The chunk then moves each run of memory, or each lane's struct, once. Needs
/// normalize_control_flow.
void group_members(llvm::Function& thread, const Layout& layout);

}  // namespace heddle::compiler::cpu
