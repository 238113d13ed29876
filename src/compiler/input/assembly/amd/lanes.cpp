#include "compiler/input/assembly/amd/lanes.h"

#include "compiler/input/assembly/amd/library.h"

namespace heddle::compiler::assembly::amd {
using namespace llvm;
namespace {

/// A DPP pattern that takes a number. Its control word is `base` plus that number.
struct Pattern {
  StringLiteral name;
  unsigned base;
  unsigned least;
  unsigned most;
};

constexpr Pattern kPatterns[] = {
    {"row_shl", 0x100, 1, 15},   {"row_shr", 0x110, 1, 15},      {"row_ror", 0x120, 1, 15}, {"wave_shl", 0x12f, 1, 1},
    {"wave_rol", 0x133, 1, 1},   {"wave_shr", 0x137, 1, 1},      {"wave_ror", 0x13b, 1, 1}, {"row_share", 0x150, 0, 15},
    {"row_xmask", 0x160, 0, 15}, {"row_newbcast", 0x150, 0, 15},
};

Value* take_control(Instruction& instruction, IRBuilder<>& builder) {
  if (const std::optional<unsigned> lanes = instruction.take_list("quad_perm", 2)) return builder.getInt32(*lanes);
  if (instruction.take_flag("row_mirror")) return builder.getInt32(0x140);
  if (instruction.take_flag("row_half_mirror")) return builder.getInt32(0x141);
  if (Value* number = instruction.take_number("row_bcast")) {
    const unsigned lane = constant_of(number, "row_bcast", 31);
    if (lane % 16 != 15) refuse("row_bcast must be 15 or 31");
    return builder.getInt32(0x142 + lane / 16);
  }
  for (const Pattern& pattern : kPatterns) {
    Value* number = instruction.take_number(pattern.name);
    if (number == nullptr) continue;
    if (isa<Constant>(number) && constant_of(number, pattern.name, pattern.most) < pattern.least)
      refuse("{} cannot be 0", pattern.name.str());
    return builder.CreateAdd(number, builder.getInt64(pattern.base));
  }
  return nullptr;
}

/// Encodes offset:swizzle(...). In the common form, a lane reads lane ((own & and) | or) ^ xor, with 5 bits for each.
unsigned swizzle_pattern(const Modifier& macro) {
  const StringRef kind = macro.words.size() >= 2 && macro.words[0] == "swizzle" ? macro.words[1] : "";
  const auto is = [&](StringRef name, size_t numbers) { return kind == name && macro.numbers.size() == numbers; };
  const auto number = [&](size_t index, unsigned limit) { return constant_of(macro.numbers[index], kind, limit); };
  const auto group_size = [&](unsigned limit) {
    if (!isPowerOf2_32(number(0, limit))) refuse("a swizzle's group size must be a power of two");
    return number(0, limit);
  };
  if (is("QUAD_PERM", 4)) return 0x8000 | number(0, 3) | number(1, 3) << 2 | number(2, 3) << 4 | number(3, 3) << 6;
  if (is("SWAP", 1)) return 31 | group_size(16) << 10;
  if (is("REVERSE", 1)) return 31 | (group_size(32) - 1) << 10;
  if (is("BROADCAST", 2)) return (32 - group_size(32)) | number(1, group_size(32) - 1) << 5;
  if (is("ROTATE", 2)) return 0xc000 | number(0, 1) << 10 | number(1, 31) << 5;
  if (is("FFT", 1)) return 0xe000 | number(0, 31);
  const StringRef mask = is("BITMASK_PERM", 0) && macro.words.size() == 3 ? macro.words[2] : "";
  if (mask.size() != 5 || mask.find_first_not_of("01pi") != StringRef::npos) refuse("its swizzle is not valid");
  unsigned pattern = 0;
  for (const char rule : mask)
    pattern = pattern << 1 | (rule == '1' ? 1 << 5 : rule == 'p' ? 1 : rule == 'i' ? 1 | 1 << 10 : 0);
  return pattern;
}

void swizzle(Instruction& instruction, Registers& registers) {
  IRBuilder<>& builder = registers.builder();
  instruction.expect_operands(2);
  Value* pattern = builder.getInt32(0);
  if (const std::optional<Modifier> offset = instruction.take("offset")) {
    const bool is_number = offset->words.empty() && offset->numbers.size() == 1;
    pattern = is_number ? offset->numbers[0] : builder.getInt32(swizzle_pattern(*offset));
  }
  Value* value = registers.read(instruction.operands[1], builder.getInt32Ty());
  registers.write(instruction.operands[0], call_builtin(builder, "ds_swizzle", {value, pattern}));
}

void exchange(Instruction& instruction, Registers& registers) {
  IRBuilder<>& builder = registers.builder();
  instruction.expect_operands(2);
  Value* first = registers.read(instruction.operands[0], builder.getInt32Ty());
  Value* second = registers.read(instruction.operands[1], builder.getInt32Ty());
  if (instruction.name == "v_swap_b32") {
    std::swap(first, second);
  } else {
    Value* both = call_builtin(builder, StringRef(instruction.name).drop_front(2).drop_back(4),
                               {first, second, builder.getFalse(), builder.getFalse()});
    first = builder.CreateExtractElement(both, uint64_t{0});
    second = builder.CreateExtractElement(both, 1);
  }
  registers.write(instruction.operands[0], first);
  registers.write(instruction.operands[1], second);
}

}  // namespace

std::optional<Dpp> Dpp::take(Instruction& instruction, IRBuilder<>& builder) {
  Dpp dpp(builder);
  const std::optional<unsigned> eight = instruction.take_list("dpp8", 3);
  dpp.is_within_eight_ = eight.has_value();
  dpp.control_ = eight ? builder.getInt32(*eight) : take_control(instruction, builder);
  if (dpp.control_ == nullptr) return std::nullopt;
  if (Value* reads_inactive = instruction.take_number("fi");
      reads_inactive != nullptr && constant_of(reads_inactive, "fi", 1) != 0)
    refuse("Heddle cannot read inactive lanes, as fi:1 asks");
  dpp.writes_ = builder.getTrue();
  if (eight) return dpp;

  Value* all = builder.getInt64(15);
  const auto mask = [&](StringRef name) {
    Value* given = instruction.take_number(name);
    return given != nullptr ? given : all;
  };
  Value* rows = mask("row_mask");
  Value* banks = mask("bank_mask");
  const bool gives_zero = instruction.take_number("bound_ctrl") != nullptr;  // Older code writes bound_ctrl:0 for this.
  if (!gives_zero || rows != all || banks != all) {
    // Every lane sends 0, so only a lane that does not write keeps its 1.
    dpp.writes_ = builder.CreateIsNull(call_builtin(
        builder, "update_dpp",
        {builder.getInt32(1), builder.getInt32(0), dpp.control_, rows, banks, builder.getInt1(gives_zero)}));
  }
  return dpp;
}

Value* Dpp::fetch(Value* value) const {
  IRBuilder<>& builder = *builder_;
  Value* result = Constant::getNullValue(value->getType());
  for (unsigned shift = 0; shift < bits_of(value->getType()); shift += 32) {
    Value* word = builder.CreateLShr(value, shift);
    Value* all = builder.getInt32(15);
    word = is_within_eight_ ? call_builtin(builder, "mov_dpp8", {word, control_})
                            : call_builtin(builder, "mov_dpp", {word, control_, all, all, builder.getTrue()});
    result = builder.CreateOr(builder.CreateShl(builder.CreateZExt(word, value->getType()), shift), result);
  }
  return result;
}

bool lower_lane_operation(Instruction& instruction, Registers& registers) {
  if (instruction.name == "ds_swizzle_b32") {
    swizzle(instruction, registers);
  } else if (is_contained({"v_swap_b32", "v_permlane16_swap_b32", "v_permlane32_swap_b32"}, instruction.name)) {
    exchange(instruction, registers);
  } else {
    return false;
  }
  return true;
}

}  // namespace heddle::compiler::assembly::amd
