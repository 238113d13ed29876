#include "compiler/input/assembly/amd/alu.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

#include "compiler/input/assembly/amd/lanes.h"
#include "compiler/input/assembly/amd/operations.h"

namespace heddle::compiler::assembly::amd {
using namespace llvm;
namespace {

using Table = StringMap<SmallVector<const Operation*, 1>>;

void add_names(Table& table, const std::string& pattern, const Operation& operation) {
  if (!StringRef(pattern).contains('{')) return table[pattern].push_back(&operation);
  const auto [before, rest] = StringRef(pattern).split('{');
  const auto [choices, after] = rest.split('}');
  for (const StringRef choice : split(choices, ',')) add_names(table, (before + choice + after).str(), operation);
}

size_t count_operands(StringRef letters) {
  return count_if(letters, [](char letter) { return !StringRef("=aokz").contains(letter); });
}

const Operation* find_operation(const Instruction& instruction) {
  static const Table table = [] {
    Table all;
    for (const ArrayRef<Operation> family : {integer_operations(), real_operations(), library_operations()}) {
      for (const Operation& operation : family) {
        for (const StringRef pattern : split(operation.names, ' ')) add_names(all, pattern.str(), operation);
      }
    }
    return all;
  }();
  const auto found = table.find(instruction.name);
  if (found == table.end()) return nullptr;
  // Some names have changed their meaning between generations, and with it their number of operands.
  for (const Operation* candidate : found->second) {
    if (count_operands(candidate->signature) == instruction.operands.size()) return candidate;
  }
  return found->second.front();
}

/// A type as a mnemonic names it. The kind is b, u, i, f, or B for bfloat16.
struct Element {
  char kind = 'b';
  unsigned bits = 32;

  bool is_real() const { return kind == 'f' || kind == 'B'; }
};

SmallVector<Element> types_in(StringRef name) {
  SmallVector<Element> types;
  for (const StringRef word : split(name, '_')) {
    unsigned bits = 0;
    if (word == "bf16") types.push_back({'B', 16});
    if (StringRef("buif").contains(word[0]) && to_integer(word.drop_front(), bits)) types.push_back({word[0], bits});
  }
  if (types.empty()) types.emplace_back();
  return types;
}

/// The bits of a register that SDWA (sub-dword addressing) selects.
struct Field {
  unsigned shift;
  unsigned bits;
};

std::optional<size_t> take_choice(Instruction& instruction, StringRef modifier, ArrayRef<StringRef> choices) {
  const std::optional<Modifier> taken = instruction.take(modifier);
  if (!taken) return std::nullopt;
  const StringRef* found = taken->words.size() == 1 ? find(choices, taken->words[0]) : choices.end();
  if (found == choices.end()) refuse("{} must be one of {}", modifier.str(), join(choices, ", "));
  return found - choices.begin();
}

std::optional<Field> take_field(Instruction& instruction, StringRef modifier) {
  constexpr Field kFields[] = {{0, 8}, {8, 8}, {16, 8}, {24, 8}, {0, 16}, {16, 16}, {0, 32}};
  const auto choice =
      take_choice(instruction, modifier, {"BYTE_0", "BYTE_1", "BYTE_2", "BYTE_3", "WORD_0", "WORD_1", "DWORD"});
  return choice ? std::optional(kFields[*choice]) : std::nullopt;
}

Operand without_modifiers(const Operand& operand) { return {.place = operand.place, .number = operand.number}; }

class Alu {
 public:
  Alu(Instruction& instruction, const Operation& operation, Registers& registers)
      : instruction_(instruction),
        operation_(operation),
        registers_(registers),
        builder_(registers.builder()),
        types_(types_in(instruction.name)),
        is_packed_(instruction.name.starts_with("v_pk_") && StringRef(operation.signature).contains('T')),
        clamps_(instruction.take_flag("clamp")) {
    std::tie(results_, sources_) = StringRef(operation.signature).split('=');
    supply_vcc();
    instruction.expect_operands(count_operands(operation.signature));
  }

  void run() {
    take_selectors();
    if (is_packed_) return run_on_halves();
    dpp_ = Dpp::take(instruction_, builder_);
    if (dpp_ && (is_flag(results_[0]) || sources_.empty())) refuse("Heddle lacks its DPP form");
    Value* flag = nullptr;
    Value* value = compute(flag);
    if (is_flag(results_[0])) return write_flag(results_[0], 0, value);
    write_value(value);
    if (results_.size() == 1) return;
    if (results_[1] == 'z') flag = builder_.CreateIsNotNull(value);
    write_flag(results_[1], 1, dpp_ ? builder_.CreateAnd(flag, dpp_->writes()) : flag);
  }

 private:
  static bool is_flag(char letter) { return letter == 'm' || letter == 'k'; }
  static bool has_bit(unsigned list, size_t index) { return (list >> index & 1) != 0; }

  void supply_vcc() {
    const StringRef signature = operation_.signature;
    if (instruction_.operands.size() + signature.count('m') != count_operands(signature)) return;
    for (const auto [index, letter] : enumerate(signature)) {
      if (letter != 'm') continue;
      instruction_.operands.insert(instruction_.operands.begin() + count_operands(signature.take_front(index)), {kVcc});
    }
  }

  /// Takes the lists that have a bit for each source, where they mean something.
  void take_selectors() {
    const bool has_halves =
        any_of(StringRef(operation_.signature), [&](char letter) { return element_of(letter).bits == 16; });
    const bool is_mixed = sources_.contains('x');
    if (is_packed_ || is_mixed || has_halves) op_sel_ = instruction_.take_list("op_sel").value_or(0);
    if (is_packed_ || is_mixed) op_sel_hi_ = instruction_.take_list("op_sel_hi").value_or(is_mixed ? 0 : 7);
    if ((is_packed_ || sources_.contains('p')) && types_.back().is_real()) {
      neg_lo_ = instruction_.take_list("neg_lo").value_or(0);
      neg_hi_ = instruction_.take_list("neg_hi").value_or(0);
    }
    if (!is_packed_ && !is_mixed && element_of(results_[0]).bits != 16 && op_sel_ >> count_operands(sources_) != 0)
      refuse("op_sel cannot choose a half of its result");
  }

  Element element_of(char letter) const {
    switch (letter) {
      case 'D':
        return types_.front();
      case 'T':
        return types_.back();
      case 'a':
        return element_of(results_[0]);
      case 'h':
        return {'u', 16};
      case 'q':
        return {'b', 64};
      case 'f':
      case 'x':
        return {'f', 32};
      default:
        return {'u', 32};
    }
  }

  Type* type_of(Element element) const {
    if (element.kind == 'B') return builder_.getBFloatTy();
    return element.is_real() ? real_type(builder_, element.bits)
                             : builder_.getIntNTy(element.bits == 24 ? 32 : element.bits);
  }

  Value* compute(Value*& flag) {
    Sources sources{instruction_,
                    builder_,
                    registers_.target(),
                    operation_.builtin,
                    {},
                    type_of(element_of(results_[0])),
                    types_.back().kind == 'i'};
    size_t index = 0;
    for (const char letter : sources_) {
      if (letter == 'k') {
        sources.values.push_back(builder_.CreateIsNotNull(registers_.read({kScc}, builder_.getInt32Ty())));
      } else if (letter == 'o') {
        sources.values.push_back(registers_.previous(instruction_.operands[0], sources.result));
      } else if (letter == 'a') {
        sources.values.push_back(source(instruction_.operands[0], letter, 2));
      } else {
        const Operand& operand = instruction_.operands[count_operands(results_) + index];
        sources.values.push_back(letter == 'm' ? registers_.read_lane_bit(operand) : source(operand, letter, index));
        ++index;
      }
    }
    const bool is_real = sources.result->isFloatingPointTy();
    sources.clamps = clamps_ && !is_real;
    Value* value = operation_.compute(sources);
    if (sources.clamps) refuse("Heddle lacks its modifier clamp");
    flag = sources.flag;
    return is_real ? scale_and_clamp(value) : value;
  }

  Value* scale_and_clamp(Value* value) {
    const auto constant = [&](double number) { return ConstantFP::get(value->getType(), number); };
    for (const StringRef name : {"mul", "div"}) {
      Value* number = is_packed_ ? nullptr : instruction_.take_number(name);
      if (number == nullptr) continue;
      const unsigned factor = constant_of(number, name, name == "mul" ? 4 : 2);
      if (!isPowerOf2_32(factor)) refuse("{} cannot be {}", name.str(), factor);
      value = builder_.CreateFMul(value, constant(name == "mul" ? factor : 1.0 / factor));
    }
    if (!clamps_) return value;
    Value* positive = builder_.CreateSelect(builder_.CreateFCmpOGT(value, constant(0)), value, constant(0));
    return builder_.CreateMinNum(positive, constant(1));
  }

  /// The operand's registers, as an integer if only a part of them may be wanted.
  Value* fetch(const Operand& operand, char letter, size_t index) {
    const Element element = element_of(letter);
    Type* type = type_of(element);
    Type* literal =
        element.is_real() || element.bits == 16 ? type_of({element.kind == 'B' ? 'B' : 'f', element.bits}) : nullptr;
    if ((letter == 'x' && has_bit(op_sel_hi_, index)) || (letter == 'p' && types_.back().kind == 'f'))
      literal = builder_.getHalfTy();
    if (letter == 'p' && types_.back().kind == 'B') literal = builder_.getBFloatTy();
    if (is_packed_ || element.bits <= 32) type = builder_.getIntNTy(is_packed_ ? 2 * element.bits : 32);
    Value* value = registers_.read(without_modifiers(operand), type, literal);
    return dpp_ && index == 0 && letter != 'a' ? dpp_->fetch(value) : value;
  }

  Value* source(const Operand& operand, char letter, size_t index) {
    Element element = element_of(letter);
    Value* value = fetch(operand, letter, index);
    if (letter == 'x' && has_bit(op_sel_hi_, index)) element.bits = 16;
    const bool selects_high =
        letter == 'a' && !is_packed_ ? writes_high_half() : has_bit(is_high_half_ ? op_sel_hi_ : op_sel_, index);
    if ((operand.is_high_half || operand.is_low_half) && element.bits != 16)
      refuse("an operand cannot be half a register");
    if ((is_packed_ || element.bits == 16) && (selects_high || operand.is_high_half))
      value = builder_.CreateLShr(value, element.bits);
    if (element.bits <= 32 && !is_packed_ && index < 2) {
      if (const std::optional<Field> field = take_field(instruction_, index == 0 ? "src0_sel" : "src1_sel"))
        value = extract(value, *field, operand.extends_sign);
    }
    if (element.bits == 24) value = extract(value, {0, 24}, element.kind == 'i');
    value = reinterpret(builder_, value, type_of(element));
    if (letter == 'p') {
      const uint32_t signs = (has_bit(neg_lo_, index) ? 0x8000 : 0) | (has_bit(neg_hi_, index) ? 0x80000000 : 0);
      if (signs != 0) value = builder_.CreateXor(value, signs);
    } else if (has_bit(is_high_half_ ? neg_hi_ : neg_lo_, index) && element.is_real()) {
      value = builder_.CreateFNeg(value);
    }
    if (letter != 'a') value = change_sign(value, operand, element);
    return letter == 'x' ? builder_.CreateFPExt(value, builder_.getFloatTy()) : value;
  }

  Value* extract(Value* word, Field field, bool is_signed) {
    Value* part = builder_.CreateTrunc(builder_.CreateLShr(word, field.shift), builder_.getIntNTy(field.bits));
    // Odd widths are slow in vectors, so 24 bits are extended by shifts.
    if (field.bits != 24) return builder_.CreateIntCast(part, word->getType(), is_signed);
    return is_signed ? builder_.CreateAShr(builder_.CreateShl(word, 8), 8) : builder_.CreateAnd(word, 0xffffff);
  }

  Value* change_sign(Value* value, const Operand& operand, Element element) {
    if (!operand.is_absolute && !operand.is_negated) return value;
    const bool moves_bits = instruction_.name.starts_with("v_cndmask");
    if (is_packed_ || (!element.is_real() && !moves_bits)) refuse("an operand cannot have abs or neg");
    Value* real = moves_bits ? reinterpret(builder_, value, real_type(builder_, element.bits)) : value;
    if (operand.is_absolute) real = builder_.CreateUnaryIntrinsic(Intrinsic::fabs, real);
    if (operand.is_negated) real = builder_.CreateFNeg(real);
    return reinterpret(builder_, real, value->getType());
  }

  void run_on_halves() {
    Type* whole = builder_.getIntNTy(2 * types_.back().bits);
    Value* flag = nullptr;
    Value* low = reinterpret(builder_, compute(flag), whole);
    is_high_half_ = true;
    Value* high = reinterpret(builder_, compute(flag), whole);
    registers_.write(instruction_.operands[0], builder_.CreateOr(low, builder_.CreateShl(high, types_.back().bits)));
  }

  bool writes_high_half() const {
    if (sources_.contains('x')) return StringRef(instruction_.name).contains("mixhi");
    return instruction_.operands[0].is_high_half || has_bit(op_sel_, count_operands(sources_));
  }

  /// Before gfx10, the instructions that gfx8 already had clear the high half when they write 16 bits.
  bool clears_high_half() const {
    const StringRef name = instruction_.name;
    const bool is_from_gfx8 =
        (count_operands(sources_) < 3 && !name.ends_with("_i16") && !name.contains("_pk_")) ||
        name.contains("legacy") ||
        is_contained({"v_max_i16", "v_min_i16", "v_ashrrev_i16", "v_cvt_f16_i16", "v_madak_f16", "v_madmk_f16"}, name);
    const int generation = registers_.target().generation();
    return generation == 8 || (generation == 9 && is_from_gfx8);
  }

  void write_value(Value* value) {
    const Operand& given = instruction_.operands[0];
    Operand destination = given;
    const unsigned bits = bits_of(value->getType());
    if (bits == 16) destination.is_high_half = destination.is_low_half = false;
    const auto old = [&] { return registers_.previous(destination, builder_.getIntNTy(std::max(bits, 32U))); };
    const std::optional<Field> field = bits <= 32 ? take_field(instruction_, "dst_sel") : std::nullopt;
    const size_t unused =
        take_choice(instruction_, "dst_unused", {"UNUSED_PAD", "UNUSED_SEXT", "UNUSED_PRESERVE"}).value_or(2);
    if (field) {
      value = insert(value, *field, unused == 1, unused == 2 ? old() : nullptr);
    } else if (bits == 16 && (writes_high_half() || !clears_high_half())) {
      value = insert(value, {writes_high_half() ? 16U : 0U, 16}, false, old());
    }
    if (dpp_) value = builder_.CreateSelect(dpp_->writes(), reinterpret(builder_, value, old()->getType()), old());
    registers_.write(destination, value);
  }

  /// A word that has `value` in `field`, and the rest of `old` if that is given.
  Value* insert(Value* value, Field field, bool is_signed, Value* old) {
    Value* word = reinterpret(builder_, value, builder_.getInt32Ty());
    word = builder_.CreateShl(extract(word, {0, field.bits}, is_signed), field.shift);
    if (old == nullptr) return word;
    return builder_.CreateOr(word, builder_.CreateAnd(old, ~(maskTrailingOnes<uint32_t>(field.bits) << field.shift)));
  }

  void write_flag(char letter, size_t index, Value* flag) {
    if (letter == 'm') return registers_.write_lane_bit(instruction_.operands[index], flag);
    registers_.write({kScc}, builder_.CreateZExt(flag, builder_.getInt32Ty()));
  }

  Instruction& instruction_;
  const Operation& operation_;
  Registers& registers_;
  IRBuilder<>& builder_;
  SmallVector<Element> types_;
  StringRef results_;
  StringRef sources_;
  bool is_packed_;
  bool clamps_;
  bool is_high_half_ = false;  // Which half of a packed result is being computed.
  unsigned op_sel_ = 0;
  unsigned op_sel_hi_ = 0;
  unsigned neg_lo_ = 0;
  unsigned neg_hi_ = 0;
  std::optional<Dpp> dpp_;
};

}  // namespace

bool lower_arithmetic(Instruction& instruction, Registers& registers) {
  const Operation* operation = find_operation(instruction);
  if (operation != nullptr) Alu(instruction, *operation, registers).run();
  return operation != nullptr;
}

}  // namespace heddle::compiler::assembly::amd
