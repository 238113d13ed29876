#include "compiler/input/assembly/amd/instruction.h"

namespace heddle::compiler::assembly::amd {
using namespace llvm;

bool Instruction::has(StringRef modifier) const {
  return any_of(modifiers, [&](const Modifier& present) { return present.name == modifier; });
}

std::optional<Modifier> Instruction::take(StringRef modifier) {
  const auto found = find_if(modifiers, [&](const Modifier& present) { return present.name == modifier; });
  if (found == modifiers.end()) return std::nullopt;
  Modifier taken = std::move(*found);
  modifiers.erase(found);
  return taken;
}

bool Instruction::take_flag(StringRef modifier) {
  const std::optional<Modifier> taken = take(modifier);
  if (taken && (!taken->numbers.empty() || !taken->words.empty())) refuse("{} takes no value", modifier.str());
  return taken.has_value();
}

Value* Instruction::take_number(StringRef modifier) {
  const std::optional<Modifier> taken = take(modifier);
  if (taken && (taken->numbers.size() != 1 || !taken->words.empty())) refuse("{} takes one number", modifier.str());
  return taken ? taken->numbers[0] : nullptr;
}

std::optional<unsigned> Instruction::take_list(StringRef modifier, unsigned bits) {
  const std::optional<Modifier> taken = take(modifier);
  if (!taken) return std::nullopt;
  const size_t count = taken->numbers.size();
  if (!taken->words.empty() || (bits == 1 ? count == 0 || count > 4 : count != 1U << bits))
    refuse("{} has the wrong number of entries", modifier.str());
  unsigned packed = 0;
  for (const auto [index, number] : enumerate(taken->numbers))
    packed |= constant_of(number, modifier, (1U << bits) - 1) << index * bits;
  return packed;
}

void Instruction::expect_operands(size_t count) const {
  if (operands.size() != count) refuse("it takes {} operands, not {}", count, operands.size());
}

unsigned constant_of(Value* number, StringRef what, unsigned limit) {
  const auto* constant = dyn_cast_or_null<ConstantInt>(number);
  if (constant == nullptr || constant->getZExtValue() > limit)
    refuse("{} must be a constant from 0 to {}", what.str(), limit);
  return constant->getZExtValue();
}

}  // namespace heddle::compiler::assembly::amd
