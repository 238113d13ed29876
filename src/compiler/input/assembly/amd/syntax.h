// Parses AMD's assembly into instructions. The parser knows the forms of operands and modifiers, but no mnemonics.
//
// LLVM has a parser for this language, which Heddle does not use. It takes only physical registers, so operands would
// need a register allocator. Its results cannot be read without AMDGPU's private tables, and it would add the
// target's 20 MB of libraries to the link.
#pragma once

#include "compiler/input/assembly/amd/instruction.h"

namespace heddle::compiler::assembly::amd {

/// The results refer to `text`. Arithmetic on immediate operands that are not constants yet is built in `statement`.
std::vector<Instruction> parse(llvm::StringRef text, Statement& statement);

/// The register of a constraint such as "{v[0:1]}", if it names one.
std::optional<Register> register_of_constraint(llvm::StringRef constraint, Statement& statement);

}  // namespace heddle::compiler::assembly::amd
