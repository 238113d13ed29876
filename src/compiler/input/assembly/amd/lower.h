// Lowers a statement that is written in the assembly of AMD's GCN, CDNA and RDNA chips.
#pragma once

#include "compiler/input/assembly/assembly.h"
#include "compiler/input/assembly/statement.h"

namespace heddle::compiler::assembly::amd {

/// Builds each instruction's IR, and gives the outputs their values. It accepts the instructions of every chip.
void lower(Statement& statement, AssemblyTarget target);

}  // namespace heddle::compiler::assembly::amd
