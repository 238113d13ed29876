#include "compiler/input/assembly/amd/memory.h"

#include <llvm/ADT/StringSwitch.h>

#include "compiler/input/assembly/amd/library.h"
#include "compiler/ir/refusals.h"

namespace heddle::compiler::assembly::amd {
using namespace llvm;
namespace {

constexpr StringLiteral kBareOffset =
    "the address of a ds instruction must come from a pointer, since shared memory does not start at 0";

enum class Space : uint8_t { flat, global, shared, scalar, buffer };

/// What a mnemonic says, in the spelling of any generation: flat_load_sbyte_d16_hi is also flat_load_d16_hi_i8.
struct Form {
  Space space = Space::flat;
  StringRef verb;
  char kind = 'u';  // Signed (i), floating-point (f), bfloat16 (B) or neither.
  unsigned bits = 0;
  bool is_half = false;  // It fills or takes half of a register.
  bool is_high = false;
  bool is_packed = false;
  bool returns = false;
  unsigned pair_stride = 0;  // For two addresses at once, the elements in a unit of offset.
};

bool read_type(StringRef word, Form& form) {
  const StringRef modern = StringSwitch<StringRef>(word)
                               .Cases({"byte", "ubyte"}, "u8")
                               .Case("sbyte", "i8")
                               .Cases({"short", "ushort"}, "u16")
                               .Case("sshort", "i16")
                               .Case("dword", "b32")
                               .Cases({"dwordx2", "x2"}, "b64")
                               .Case("dwordx3", "b96")
                               .Case("dwordx4", "b128")
                               .Case("dwordx8", "b256")
                               .Case("dwordx16", "b512")
                               .Case("bf16", "B16")
                               .Default(word);
  if (!is_contained({"b8",  "u8",  "i8",  "b16", "u16", "i16", "f16", "B16",  "b32",  "u32",
                     "i32", "f32", "b64", "u64", "i64", "f64", "b96", "b128", "b256", "b512"},
                    modern))
    return false;
  form.kind = modern[0];
  return !modern.drop_front().getAsInteger(10, form.bits);
}

std::optional<Form> form_of(StringRef name) {
  SmallVector<StringRef> words;
  name.split(words, '_');
  const auto take = [&](StringRef word) {
    const auto* found = find(words, word);
    return found != words.end() && words.erase(found) != nullptr;
  };
  constexpr StringRef kPrefixes[] = {"flat", "global", "ds", "s", "buffer"};  // In the order of Space.
  if (!is_contained(kPrefixes, words[0])) return std::nullopt;
  Form form{.space = static_cast<Space>(find(kPrefixes, words[0]) - kPrefixes)};
  words.erase(words.begin());
  const bool says_atomic = take("atomic");
  form.is_half = take("d16");
  form.is_high = form.is_half && take("hi");
  form.is_packed = take("pk");
  form.returns = take("rtn");
  take("num");
  if (take("2addr")) form.pair_stride = take("stride64") ? 64 : 1;
  if (words.size() == 2 && read_type(words[1], form)) {
    words.pop_back();
  } else if (says_atomic) {
    form.bits = 32;
  }
  if (words.size() != 1 || form.bits == 0) return std::nullopt;
  form.verb = words[0];
  if (form.verb.consume_back("2st64")) form.pair_stride = 64;
  if (form.verb.consume_back("2")) form.pair_stride = 1;
  if (form.verb == "read") form.verb = "load";
  if (form.verb == "write") form.verb = "store";

  const bool moves = form.verb == "load" || form.verb == "store";
  if (form.space == Space::scalar && form.verb != "load") return std::nullopt;
  if (form.space == Space::buffer && (!moves || form.bits > 128)) return std::nullopt;
  if (form.space != Space::shared && (moves == says_atomic || form.pair_stride != 0)) return std::nullopt;
  if ((form.is_half && form.bits > 16) || (form.is_packed && moves)) return std::nullopt;
  if (form.pair_stride != 0 && (!moves || (form.bits != 32 && form.bits != 64))) return std::nullopt;
  if (!moves && (form.is_half || (form.is_packed ? form.bits != 16 : form.bits != 32 && form.bits != 64)))
    return std::nullopt;
  return form;
}

bool is_real(const Form& form) { return form.kind == 'f' || form.kind == 'B'; }
bool compares(const Form& form) { return is_contained({"cmpswap", "cmpst", "cmpstore"}, form.verb) && !is_real(form); }

AtomicRMWInst::BinOp update_of(const Form& form) {
  using enum AtomicRMWInst::BinOp;
  if (is_real(form)) {
    return StringSwitch<AtomicRMWInst::BinOp>(form.verb)
        .Case("add", FAdd)
        .Case("min", FMin)
        .Case("max", FMax)
        .Default(BAD_BINOP);
  }
  return StringSwitch<AtomicRMWInst::BinOp>(form.is_packed ? "" : form.verb)
      .Cases({"swap", "wrxchg", "storexchg"}, Xchg)
      .Case("add", Add)
      .Case("sub", Sub)
      .Case("min", form.kind == 'i' ? Min : UMin)
      .Case("max", form.kind == 'i' ? Max : UMax)
      .Case("smin", Min)
      .Case("smax", Max)
      .Case("umin", UMin)
      .Case("umax", UMax)
      .Case("fmin", FMin)
      .Case("fmax", FMax)
      .Case("and", And)
      .Case("or", Or)
      .Case("xor", Xor)
      .Case("inc", UIncWrap)
      .Case("dec", UDecWrap)
      .Default(BAD_BINOP);
}

class Access {
 public:
  Access(Instruction& instruction, const Form& form, Registers& registers)
      : instruction_(instruction), form_(form), registers_(registers), builder_(registers.builder()) {
    read_cache_policy();
  }

  void load() {
    const bool has_offset = form_.space == Space::scalar && instruction_.operands.size() == 3;
    instruction_.expect_operands(1 + address_operands() + (has_offset ? 1 : 0));
    Value* start = address(1);
    if (has_offset) start = advance(start, registers_.read(operand(2), builder_.getInt32Ty()), !operand(2).place);
    if (form_.pair_stride != 0) {
      Value* pair = PoisonValue::get(FixedVectorType::get(data_type(), 2));
      for (const unsigned index : {0, 1})
        pair = builder_.CreateInsertElement(pair, transfer(paired_address(start, index), nullptr), index);
      return registers_.write(operand(0), pair);
    }
    Value* value = transfer(start, nullptr);
    if (form_.bits < 32)
      value = builder_.CreateIntCast(value, builder_.getIntNTy(form_.is_half ? 16 : 32), form_.kind == 'i');
    form_.is_half ? registers_.write_half(operand(0), value, form_.is_high) : registers_.write(operand(0), value);
  }

  void store() {
    instruction_.expect_operands(address_operands() + (form_.pair_stride != 0 ? 2 : 1));
    const bool data_is_first = form_.space == Space::buffer;
    const Operand& data = operand(data_is_first ? 0 : 1);
    Value* start = address(data_is_first ? 1 : 0);
    if (form_.pair_stride != 0) {
      for (const unsigned index : {0, 1})
        transfer(paired_address(start, index), registers_.read(operand(1 + index), data_type()));
    } else if (form_.is_high) {
      Value* high = builder_.CreateLShr(registers_.read(data, builder_.getInt32Ty()), 16);
      transfer(start, builder_.CreateTrunc(high, data_type()));
    } else {
      transfer(start, registers_.read(data, data_type()));
    }
  }

  void update() {
    const size_t inputs = address_operands() + (compares(form_) && form_.space == Space::shared ? 2 : 1);
    const bool returns = form_.space == Space::shared ? form_.returns : instruction_.operands.size() > inputs;
    const unsigned first = returns ? 1 : 0;
    instruction_.expect_operands(first + inputs);
    Value* start = address(first);
    Value* old = compares(form_) ? compare_and_swap(start, first + 1) : modify(start, operand(first + 1));
    if (returns) registers_.write(operand(0), old);
  }

 private:
  const Operand& operand(size_t index) const { return instruction_.operands[index]; }
  size_t address_operands() const { return form_.space == Space::buffer ? 3 : form_.space == Space::global ? 2 : 1; }

  Type* data_type() const {
    if (form_.bits <= 64) return builder_.getIntNTy(form_.bits);
    return FixedVectorType::get(builder_.getInt32Ty(), form_.bits / 32);
  }

  void read_cache_policy() {
    if (form_.space == Space::shared) return;
    for (const StringRef flag : {"glc", "dlc", "sc0", "sc1"}) is_coherent_ |= instruction_.take_flag(flag);
    for (const StringRef hint : {"slc", "nt", "nv"}) instruction_.take_flag(hint);
    instruction_.take("th");
    if (const std::optional<Modifier> scope = instruction_.take("scope")) {
      if (scope->words.size() != 1 ||
          !is_contained({"SCOPE_CU", "SCOPE_SE", "SCOPE_DEV", "SCOPE_SYS"}, scope->words[0]))
        refuse("its scope is unknown");
      is_coherent_ |= scope->words[0] != "SCOPE_CU";
    }
  }

  /// The bits that choose a scope differ between chips, and the widest scope is right for all of them.
  SyncScope::ID scope() const {
    return form_.space == Space::shared ? builder_.getContext().getOrInsertSyncScopeID("block")
                                        : SyncScope::ID{SyncScope::System};
  }

  Value* advance(Value* start, Value* bytes, bool is_signed = true) {
    return builder_.CreatePtrAdd(start, builder_.CreateIntCast(bytes, builder_.getInt64Ty(), is_signed));
  }

  /// A pointer, or for a buffer the lane's offset in it.
  Value* address(size_t index) {
    if (form_.space == Space::buffer) return offset_in_buffer(operand(index));
    const Operand& base = instruction_.operands.back();
    Value* start = nullptr;
    if (form_.space == Space::global && !(base.place && base.place->file == Register::File::null)) {
      Value* offset = registers_.read(operand(index), builder_.getInt32Ty());
      start = advance(registers_.read(base, builder_.getPtrTy()), offset, /*is_signed=*/false);
    } else if (form_.space == Space::shared && registers_.pointer_in(operand(index)) == nullptr) {
      start = call_builtin(builder_, "__heddle_amd_shared_pointer",
                           {registers_.read(operand(index), builder_.getInt32Ty())});
      mark_needs_address(*cast<CallInst>(start), kBareOffset);
    } else {
      start = registers_.read(operand(index), builder_.getPtrTy());
    }
    Value* offset = form_.pair_stride == 0 ? instruction_.take_number("offset") : nullptr;
    return offset != nullptr ? advance(start, offset) : start;
  }

  Value* offset_in_buffer(const Operand& own) {
    Value* offset = instruction_.take_number("offset");
    offset = offset != nullptr ? builder_.CreateTrunc(offset, builder_.getInt32Ty()) : builder_.getInt32(0);
    return instruction_.take_flag("offen") ? builder_.CreateAdd(registers_.read(own, offset->getType()), offset)
                                           : offset;
  }

  Value* transfer_with_buffer(Value* offset, Value* value) {
    SmallVector<Value*> arguments = {registers_.read(operand(2), FixedVectorType::get(builder_.getInt32Ty(), 4)),
                                     offset, registers_.read(operand(3), builder_.getInt32Ty()), builder_.getInt32(0)};
    if (value != nullptr) arguments.insert(arguments.begin(), value);
    // The builtin makes ordinary accesses, which must not be merged with earlier ones.
    if (is_coherent_) builder_.CreateFence(AtomicOrdering::SequentiallyConsistent);
    return call_builtin(builder_, "raw_buffer_" + form_.verb + "_b" + Twine(form_.bits), arguments);
  }

  Value* paired_address(Value* start, unsigned index) {
    Value* units = instruction_.take_number(index == 0 ? "offset0" : "offset1");
    if (units == nullptr) return start;
    return advance(start, builder_.CreateMul(units, builder_.getInt64(form_.pair_stride * form_.bits / 8)));
  }

  /// Stores `value`, or loads if that is null.
  Value* move(Value* address, Value* value, Type* type) {
    const unsigned bytes = bits_of(type) / 8;
    const Align alignment(is_coherent_ ? bytes : std::min(bytes, 4U));
    const bool is_volatile = registers_.is_volatile() && !is_coherent_;
    if (value != nullptr) {
      StoreInst* store =
          builder_.CreateAlignedStore(reinterpret(builder_, value, type), address, alignment, is_volatile);
      if (is_coherent_) store->setAtomic(AtomicOrdering::Monotonic, scope());
      return value;
    }
    LoadInst* load = builder_.CreateAlignedLoad(type, address, alignment, is_volatile);
    if (is_coherent_) load->setAtomic(AtomicOrdering::Monotonic, scope());
    return load;
  }

  Value* move_words(Value* address, Value* value) {
    auto* type = FixedVectorType::get(builder_.getInt32Ty(), form_.bits / 32);
    Value* words = value != nullptr ? reinterpret(builder_, value, type) : PoisonValue::get(type);
    for (unsigned index = 0; index < type->getNumElements(); ++index) {
      Value* word =
          move(advance(address, builder_.getInt32(4 * index)),
               value != nullptr ? builder_.CreateExtractElement(words, index) : nullptr, builder_.getInt32Ty());
      if (value == nullptr) words = builder_.CreateInsertElement(words, word, index);
    }
    return reinterpret(builder_, words, data_type());
  }

  /// AMD needs only the alignment of a word. A coherent access of 8 or 16 bytes that is fully aligned is indivisible,
  /// which rocPRIM relies on.
  Value* transfer(Value* address, Value* value) {
    if (form_.space == Space::buffer) return transfer_with_buffer(address, value);
    if (form_.bits <= 32) return move(address, value, data_type());
    if (!is_coherent_ || (form_.bits != 64 && form_.bits != 128)) return move_words(address, value);
    const auto new_block = [&] {
      return BasicBlock::Create(builder_.getContext(), "", builder_.GetInsertBlock()->getParent());
    };
    BasicBlock* aligned = new_block();
    BasicBlock* unaligned = new_block();
    BasicBlock* after = new_block();
    Value* misalignment = builder_.CreateAnd(reinterpret(builder_, address, builder_.getInt32Ty()), form_.bits / 8 - 1);
    builder_.CreateCondBr(builder_.CreateIsNull(misalignment), aligned, unaligned);
    builder_.SetInsertPoint(aligned);
    Value* whole = reinterpret(builder_, move(address, value, builder_.getIntNTy(form_.bits)), data_type());
    builder_.CreateBr(after);
    builder_.SetInsertPoint(unaligned);
    Value* pieced = move_words(address, value);
    builder_.CreateBr(after);
    builder_.SetInsertPoint(after);
    PHINode* result = builder_.CreatePHI(data_type(), 2);
    result->addIncoming(whole, aligned);
    result->addIncoming(pieced, unaligned);
    return result;
  }

  Value* modify(Value* address, const Operand& data) {
    const AtomicRMWInst::BinOp operation = update_of(form_);
    Type* type = data_type();
    if (AtomicRMWInst::isFPOperation(operation))
      type = form_.kind == 'B' ? builder_.getBFloatTy() : real_type(builder_, form_.bits);
    if (form_.is_packed) type = FixedVectorType::get(type, 2);
    return builder_.CreateAtomicRMW(operation, address, registers_.read(data, type), {}, AtomicOrdering::Monotonic,
                                    scope());
  }

  Value* compare_and_swap(Value* address, size_t first) {
    Value* desired = nullptr;
    Value* expected = nullptr;
    if (form_.space == Space::shared) {
      desired = registers_.read(operand(first), data_type());
      expected = registers_.read(operand(first + 1), data_type());
      if (form_.verb == "cmpst") std::swap(desired, expected);  // The order changed with the name, in gfx11.
    } else {
      Value* pair = registers_.read(operand(first), FixedVectorType::get(data_type(), 2));
      desired = builder_.CreateExtractElement(pair, uint64_t{0});
      expected = builder_.CreateExtractElement(pair, 1);
    }
    Value* outcome = builder_.CreateAtomicCmpXchg(address, expected, desired, {}, AtomicOrdering::Monotonic,
                                                  AtomicOrdering::Monotonic, scope());
    return builder_.CreateExtractValue(outcome, 0);
  }

  Instruction& instruction_;
  Form form_;
  Registers& registers_;
  IRBuilder<>& builder_;
  bool is_coherent_ = false;
};

}  // namespace

bool lower_memory_access(Instruction& instruction, Registers& registers) {
  const std::optional<Form> form = form_of(instruction.name);
  if (!form) return false;
  if (form->verb == "load") {
    Access(instruction, *form, registers).load();
  } else if (form->verb == "store") {
    Access(instruction, *form, registers).store();
  } else if (compares(*form) ? !form->is_packed : update_of(*form) != AtomicRMWInst::BAD_BINOP) {
    Access(instruction, *form, registers).update();
  } else {
    return false;
  }
  return true;
}

}  // namespace heddle::compiler::assembly::amd
