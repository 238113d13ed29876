// Avoids masked stores on the CPUs where they are slow.
#pragma once

#include <llvm/IR/Function.h>

#include "compiler/cpu/target/machine.h"

namespace heddle::compiler::cpu {

/// Turns each masked store to shared or private memory into a load, a blend and a full store. That is safe because no
/// other worker thread can see such memory. Run it after split_into_registers.
void blend_stores(llvm::Function& function, const Machine& machine);

}  // namespace heddle::compiler::cpu
