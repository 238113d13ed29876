#pragma once

#include "compiler/cpu/target/machine.h"

namespace heddle::compiler::cpu {

/// Cuts vectors into pieces of one register's lanes. LLVM would do so too, but it keeps a mask whole, and then packs
/// and unpacks it around every use. On a machine without mask registers, masks also become vectors of i32, as its
/// instructions take them. InstCombine would undo this, so it comes last.
void split_into_registers(llvm::Function& function, const Machine& machine);

}  // namespace heddle::compiler::cpu
