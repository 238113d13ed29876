#include "compiler/input/assembly/amd/lower.h"

#include "compiler/input/assembly/amd/alu.h"
#include "compiler/input/assembly/amd/control.h"
#include "compiler/input/assembly/amd/lanes.h"
#include "compiler/input/assembly/amd/matrices.h"
#include "compiler/input/assembly/amd/memory.h"
#include "compiler/input/assembly/amd/syntax.h"

namespace heddle::compiler::assembly::amd {
using namespace llvm;
namespace {

/// Drops the parts of a mnemonic that only choose an encoding.
std::string plain_name(StringRef name) {
  for (const StringRef suffix : {"_dpp", "_sdwa", "_e64", "_e32"}) name.consume_back(suffix);
  return name.consume_front("v_dual_") ? "v_" + name.str() : name.str();
}

bool lower_instruction(Instruction& instruction, Registers& registers) {
  for (const auto family :
       {lower_arithmetic, lower_control, lower_lane_operation, lower_matrix_product, lower_memory_access}) {
    if (!family(instruction, registers)) continue;
    if (!instruction.modifiers.empty()) refuse("Heddle lacks its modifier {}", instruction.modifiers[0].name.str());
    return true;
  }
  return false;
}

}  // namespace

void lower(Statement& statement, AssemblyTarget target) {
  const std::string text = statement.text();
  Registers registers(statement, target);
  for (Instruction& instruction : parse(text, statement)) {
    const std::string written = std::exchange(instruction.name, plain_name(instruction.name));
    bool is_known = false;
    try {
      is_known = lower_instruction(instruction, registers);
    } catch (const heddle::Error& error) {
      refuse("cannot run the assembly instruction {}: {}", written, error.what());
    }
    if (!is_known) refuse("Heddle lacks the assembly instruction {}", written);
    if (!instruction.is_paired) registers.commit();
  }
  registers.commit();
  registers.finish();
}

}  // namespace heddle::compiler::assembly::amd
