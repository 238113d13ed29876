// AMD's matrix instructions: v_mfma, v_smfmac and v_wmma.
#pragma once

#include "compiler/input/assembly/amd/registers.h"

namespace heddle::compiler::assembly::amd {

/// Calls the instruction's builtin. Returns false, having built nothing, if the device library has none.
bool lower_matrix_product(Instruction& instruction, Registers& registers);

}  // namespace heddle::compiler::assembly::amd
