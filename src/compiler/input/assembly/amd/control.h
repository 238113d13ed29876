// AMD's instructions that wait, synchronise, give hints, trap or read the hardware's state.
#pragma once

#include "compiler/input/assembly/amd/registers.h"

namespace heddle::compiler::assembly::amd {

/// Returns false, having built nothing, if the instruction is not one of these.
bool lower_control(Instruction& instruction, Registers& registers);

}  // namespace heddle::compiler::assembly::amd
