#include "compiler/input/assembly/amd/registers.h"

#include "compiler/input/assembly/amd/library.h"
#include "compiler/input/assembly/amd/syntax.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler::assembly::amd {
using namespace llvm;
namespace {

using File = Register::File;

unsigned words_of(Type* type) { return divideCeil(bits_of(type), 32); }

std::string spelling(const Register& place) {
  std::string name = place.name.str();
  std::ranges::replace(name, '$', '%');
  return name;
}

}  // namespace

Registers::Registers(Statement& statement, AssemblyTarget target) : statement_(statement), target_(target) {
  for (unsigned number = 0; number < statement.operand_count(); ++number) {
    const Binding& binding = statement.binding(number);
    const std::optional<Register> named = register_of_constraint(binding.constraint, statement);
    if (named && statement.operand(number).value != nullptr) write({.place = named}, binding.value);
  }
  commit();
}

/// Where the operand's value is kept. Tied operands get one number, and one that is bound to registers becomes those.
Register Registers::locate(const Operand& operand) {
  if (operand.is_negated || operand.is_absolute || operand.extends_sign || operand.is_high_half || operand.is_low_half)
    refuse("an operand has a modifier that it cannot have");
  if (!operand.place) refuse("a number stands where a register is needed");
  Register place = *operand.place;
  if (place.file != File::operand) return place;
  const Binding& binding = statement_.operand(place.first);
  if (const std::optional<Register> named = register_of_constraint(binding.constraint, statement_)) return *named;
  place.first = &binding - statement_.bindings().data();
  place.count = words_of(binding.type);
  return place;
}

void Registers::expect_size(const Register& place, Type* type) {
  if (place.file != File::null && place.count != words_of(type))
    refuse("{} has {} bits where {} are needed", spelling(place), 32 * place.count, 32 * words_of(type));
}

Value* Registers::ballot(Value* bit) {
  return call_primitive(builder(), kBallot, builder().getInt64Ty(),
                        {builder().getInt64(0), builder().CreateZExt(bit, builder().getInt32Ty())});
}

Value* Registers::cell_value(const Register& place, unsigned index, bool may_be_unwritten) {
  Cell cell;
  if (place.file == File::exec) {
    cell = {.lane_bit = builder().getTrue(), .is_high_word = index == 1};
  } else if (const auto found = cells_.find({place.file, index}); found != cells_.end()) {
    cell = found->second;
  } else if (place.file == File::operand) {
    cell.value = statement_.bindings()[index].value;
  }
  if (cell.lane_bit != nullptr) return builder().CreateLShr(ballot(cell.lane_bit), cell.is_high_word ? 32 : 0);
  if (cell.value != nullptr) return cell.value;
  if (may_be_unwritten || place.file == File::null) return builder().getInt32(0);
  if (place.file == File::operand) refuse("it reads the output {} before anything is written to it", spelling(place));
  refuse("it reads {}, which this asm statement has not written", spelling(place));
}

Value* Registers::contents(const Register& place, Type* type, bool may_be_unwritten) {
  expect_size(place, type);
  if (place.file == File::operand || place.count == 1)
    return reinterpret(builder(), cell_value(place, place.first, may_be_unwritten), type);
  Value* words = PoisonValue::get(FixedVectorType::get(builder().getInt32Ty(), place.count));
  for (unsigned index = 0; index < place.count; ++index) {
    Value* word = cell_value(place, place.first + index, may_be_unwritten);
    words = builder().CreateInsertElement(words, reinterpret(builder(), word, builder().getInt32Ty()), index);
  }
  return reinterpret(builder(), words, type);
}

Value* Registers::literal_value(Value* number, Type* type, Type* literal) {
  const unsigned bits = bits_of(type);
  if (literal == nullptr) literal = real_type(builder(), bits);
  const auto* constant = dyn_cast<Constant>(number);
  if (bits > 64) {  // A matrix, in which every element gets the value.
    Type* element = literal->isDoubleTy() ? literal : builder().getInt32Ty();
    Value* all = builder().CreateVectorSplat(bits / bits_of(element), literal_value(number, element, literal));
    return reinterpret(builder(), all, type);
  }
  if (isa<ConstantFP>(number)) return reinterpret(builder(), builder().CreateFPCast(number, literal), type);
  if (const auto* integer = dyn_cast_or_null<ConstantInt>(constant)) {
    const int64_t value = integer->getSExtValue();
    if (bits <= 32 && !isInt<32>(value) && !isUInt<32>(value)) refuse("{} does not fit in 32 bits", value);
    // Apart from the small numbers that are a part of the instruction, 32 bits give the high half of a double.
    if (type->isDoubleTy() && (value < -16 || value > 64) && (isInt<32>(value) || isUInt<32>(value)))
      number = builder().CreateShl(number, 32);
  }
  return reinterpret(builder(), number, type);
}

Value* Registers::read(const Operand& operand, Type* type, Type* literal) {
  if (!operand.place && !operand.is_negated && !operand.is_absolute && !operand.extends_sign)
    return literal_value(operand.number, type, literal);
  return contents(locate(operand), type, /*may_be_unwritten=*/false);
}

Value* Registers::previous(const Operand& destination, Type* type) {
  return contents(locate(destination), type, /*may_be_unwritten=*/true);
}

Value* Registers::pointer_in(const Operand& operand) {
  const Register place = locate(operand);
  if (place.file != File::operand) return nullptr;
  Value* value = cell_value(place, place.first, /*may_be_unwritten=*/false);
  return value->getType()->isPointerTy() ? value : nullptr;
}

void Registers::write(const Operand& destination, Value* value) {
  const Register place = locate(destination);
  if (place.file == File::exec) refuse("Heddle cannot change exec");
  expect_size(place, value->getType());
  if (place.file == File::null) return;
  if (place.file == File::operand) {
    pending_.emplace_back(Key(place.file, place.first), Cell{.value = value});
    return;
  }
  Value* words = reinterpret(builder(), value, FixedVectorType::get(builder().getInt32Ty(), place.count));
  for (unsigned index = 0; index < place.count; ++index)
    pending_.emplace_back(Key(place.file, place.first + index), Cell{builder().CreateExtractElement(words, index)});
}

void Registers::write_half(const Operand& destination, Value* value, bool is_high) {
  Value* kept = builder().CreateAnd(previous(destination, builder().getInt32Ty()), is_high ? 0xffff : 0xffff0000);
  Value* placed = builder().CreateShl(reinterpret(builder(), value, builder().getInt32Ty()), is_high ? 16 : 0);
  write(destination, builder().CreateOr(kept, placed));
}

void Registers::expect_mask(const Operand& operand) {
  const Register place = locate(operand);
  if (place.file != File::null && (place.count > 2 || 32 * place.count < target_.warp_size))
    refuse("{} does not have a bit for each lane of a warp", spelling(place));
}

Value* Registers::read_lane_bit(const Operand& mask) {
  Value* all = nullptr;
  if (!mask.place) {
    all = read(mask, builder().getInt64Ty());
  } else {
    expect_mask(mask);
    const Register place = locate(mask);
    const auto low = cells_.find({place.file, place.first});
    const auto high = cells_.find({place.file, place.first + 1});
    // In warps of 32, an instruction that implies vcc means only vcc_lo.
    const bool is_one_cell = place.file == File::operand || place.count == 1 || target_.warp_size == 32;
    if (low != cells_.end() && low->second.lane_bit != nullptr && !low->second.is_high_word &&
        (is_one_cell || (high != cells_.end() && high->second.lane_bit == low->second.lane_bit)))
      return low->second.lane_bit;
    Register needed = place;
    if (place.file != File::operand && is_one_cell) needed.count = 1;
    all = builder().CreateZExt(contents(needed, builder().getIntNTy(32 * needed.count), false), builder().getInt64Ty());
  }
  Value* lane = builder().CreateZExt(call_primitive(builder(), kLaneId, builder().getInt32Ty(), {}), all->getType());
  return builder().CreateTrunc(builder().CreateLShr(all, lane), builder().getInt1Ty());
}

void Registers::write_lane_bit(const Operand& mask, Value* bit) {
  expect_mask(mask);
  const Register place = locate(mask);
  if (place.file == File::exec) refuse("Heddle cannot change exec");
  const unsigned cells = place.file == File::null ? 0 : place.file == File::operand ? 1 : place.count;
  for (unsigned index = 0; index < cells; ++index)
    pending_.emplace_back(Key(place.file, place.first + index), Cell{.lane_bit = bit, .is_high_word = index == 1});
}

void Registers::commit() {
  for (const auto& [key, cell] : pending_) cells_[key] = cell;
  pending_.clear();
}

void Registers::finish() {
  for (const auto [index, binding] : enumerate(statement_.bindings())) {
    if (!binding.is_output || binding.is_discarded) continue;
    if (const std::optional<Register> named = register_of_constraint(binding.constraint, statement_)) {
      binding.value = contents(*named, binding.type, /*may_be_unwritten=*/false);
    } else if (cells_.contains({File::operand, index})) {
      binding.value = cell_value({.file = File::operand}, index, /*may_be_unwritten=*/false);
    }
  }
}

}  // namespace heddle::compiler::assembly::amd
