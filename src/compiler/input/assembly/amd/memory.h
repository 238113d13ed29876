// AMD's loads, stores and atomics: flat_, global_, ds_, buffer_ and s_load_.
#pragma once

#include "compiler/input/assembly/amd/registers.h"

namespace heddle::compiler::assembly::amd {

/// Returns false, having built nothing, if the instruction is not one of these.
///
/// An access that asks for coherence (glc, sc1, scope:SCOPE_DEV and the like) is how programs spell a relaxed atomic,
/// so it becomes one. Any other is an ordinary access, which is volatile if the statement is.
bool lower_memory_access(Instruction& instruction, Registers& registers);

}  // namespace heddle::compiler::assembly::amd
