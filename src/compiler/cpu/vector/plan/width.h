// Heuristics for the register width and the chunk width.
#pragma once

#include "compiler/cpu/target/machine.h"

namespace heddle::compiler::cpu {

/// Returns `machine`, limited to half-width registers if its widest would slow down a kernel that mostly works lane by
/// lane.
Machine choose_registers(llvm::Function& thread, const CompileOptions& options, const Machine& machine);

/// How many threads to run as one vector. Several registers' worth hides latency and shares the scalar work among
/// more threads, as long as the values that vary in the innermost loops still fit in registers.
unsigned choose_width(llvm::Function& thread, const CompileOptions& options, const Machine& machine);

}  // namespace heddle::compiler::cpu
