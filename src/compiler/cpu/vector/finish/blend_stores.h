#pragma once

#include <llvm/IR/Function.h>

#include "compiler/cpu/target/machine.h"

namespace heddle::compiler::cpu {

/// Turns masked stores to shared and private memory into a load, a blend and a whole store, which no other worker can
/// see. AMD's CPUs take about 20 cycles for one of AVX2's masked stores. Run it after split_into_registers.
void blend_stores(llvm::Function& function, const Machine& machine);

}  // namespace heddle::compiler::cpu
