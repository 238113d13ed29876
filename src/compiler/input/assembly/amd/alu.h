// Runs the operations of operations.h: reads their operands, applies modifiers, and writes their results.
#pragma once

#include "compiler/input/assembly/amd/registers.h"

namespace heddle::compiler::assembly::amd {

/// Returns false, having built nothing, if the tables have no such instruction.
bool lower_arithmetic(Instruction& instruction, Registers& registers);

}  // namespace heddle::compiler::assembly::amd
