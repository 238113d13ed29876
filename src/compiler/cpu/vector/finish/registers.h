// Splits a chunk's wide vectors into vectors of one register each.
#pragma once

#include "compiler/cpu/target/machine.h"

namespace heddle::compiler::cpu {

/// LLVM would split wide vectors too, but it keeps a mask whole, and then packs and unpacks it around every use. On a
/// machine without mask registers, masks also become vectors of i32, which is how its instructions take them.
/// InstCombine would undo all this, so it must not run afterwards.
void split_into_registers(llvm::Function& function, const Machine& machine);

}  // namespace heddle::compiler::cpu
