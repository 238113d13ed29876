#include "compiler/input/assembly/statement.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "compiler/ir/helpers.h"

namespace heddle::compiler::assembly {
using namespace llvm;
namespace {

constexpr unsigned kMaxOperandBits = 1024;

const InlineAsm& assembly_of(const CallInst& call) { return *cast<InlineAsm>(call.getCalledOperand()); }

/// Whether `value` is only stored in locals that are never read, which is how clang leaves an unused output.
bool is_only_stored(const Value& value) {
  return all_of(value.users(), [](const User* user) {
    const auto* store = dyn_cast<StoreInst>(user);
    const auto* local = store != nullptr ? dyn_cast<AllocaInst>(store->getPointerOperand()) : nullptr;
    return local != nullptr && all_of(local->uses(), [](const Use& use) {
             return cast<Instruction>(use.getUser())->isLifetimeStartOrEnd() ||
                    (isa<StoreInst>(use.getUser()) && use.getOperandNo() == StoreInst::getPointerOperandIndex());
           });
  });
}

bool is_result_discarded(const CallInst& call, unsigned index) {
  if (!call.getType()->isStructTy()) return is_only_stored(call);
  return all_of(call.users(), [&](const User* user) {
    const auto* part = dyn_cast<ExtractValueInst>(user);
    return part != nullptr && (part->getIndices()[0] != index || is_only_stored(*part));
  });
}

bool fits_registers(Type* type) {
  return (type->isIntOrIntVectorTy() || type->isFPOrFPVectorTy() || type->isPointerTy()) &&
         bits_of(type) <= kMaxOperandBits;
}

/// Takes what follows a `$` in LLVM's form of the template: `0`, `{0}`, `{0:c}` or `{:uid}`.
std::pair<StringRef, StringRef> take_reference(StringRef& rest) {
  if (!rest.consume_front("{")) {
    const StringRef number = rest.take_while(isDigit);
    rest = rest.drop_front(number.size());
    return {number, ""};
  }
  const auto [inside, after] = rest.split('}');
  rest = after;
  return inside.split(':');
}

}  // namespace

unsigned bits_of(Type* type) { return type->isPointerTy() ? 64 : type->getPrimitiveSizeInBits().getFixedValue(); }

Type* real_type(IRBuilderBase& builder, unsigned bits) {
  return bits <= 16 ? builder.getHalfTy() : bits == 64 ? builder.getDoubleTy() : builder.getFloatTy();
}

Value* reinterpret(IRBuilderBase& builder, Value* value, Type* type) {
  Type* from = value->getType();
  if (from->isPointerTy() && type->isPointerTy()) return builder.CreatePointerBitCastOrAddrSpaceCast(value, type);
  if (from->isPointerTy()) return reinterpret(builder, builder.CreatePtrToInt(value, builder.getInt64Ty()), type);
  if (type->isPointerTy()) return builder.CreateIntToPtr(reinterpret(builder, value, builder.getInt64Ty()), type);
  if (bits_of(from) != bits_of(type)) {
    value = builder.CreateZExtOrTrunc(builder.CreateBitCast(value, builder.getIntNTy(bits_of(from))),
                                      builder.getIntNTy(bits_of(type)));
  }
  return builder.CreateBitCast(value, type);
}

Statement::Statement(CallInst& call)
    : call_(call),
      body_(Function::Create(call.getFunctionType(), GlobalValue::InternalLinkage, "", call.getModule())),
      builder_(BasicBlock::Create(call.getContext(), "", body_)) {
  bind_operands();
  keep_order();
}

Statement::~Statement() { body_->eraseFromParent(); }

void Statement::bind_operands() {
  unsigned arguments = 0;
  unsigned results = 0;
  for (InlineAsm::ConstraintInfo& info : assembly_of(call_).ParseConstraints()) {
    if (info.isMultipleAlternative) info.selectAlternative(0);
    const std::string code = info.Codes.empty() ? "" : info.Codes[0];
    if (info.Type == InlineAsm::isClobber) {
      clobbers_memory_ |= code == "{memory}";
      continue;
    }
    Binding binding{.constraint = code, .is_output = info.Type == InlineAsm::isOutput};
    if (info.hasArg()) {
      Value* given = call_.getArgOperand(arguments);
      (info.isIndirect ? binding.address : binding.value) = isa<Constant>(given) ? given : body_->getArg(arguments);
      binding.type = info.isIndirect ? call_.getParamElementType(arguments) : given->getType();
      binding.is_immediate =
          !info.isIndirect && !code.empty() && (StringRef("in^").contains(code[0]) || isUpper(code[0]));
      clobbers_memory_ |= info.isIndirect;
      ++arguments;
    } else {
      binding.type = call_.getType()->isStructTy() ? call_.getType()->getStructElementType(results) : call_.getType();
      binding.is_discarded = is_result_discarded(call_, results++);
    }
    unsigned tied = 0;
    if (to_integer(code, tied) && tied < bindings_.size()) {
      if (binding.address != nullptr) {  // Clang passes a large struct by its address, and takes it back as an integer.
        const uint64_t bits = body_->getDataLayout().getTypeSizeInBits(binding.type);
        Type* type = builder_.getIntNTy(std::clamp<uint64_t>(bits, 8, kMaxOperandBits));
        binding.value = builder_.CreateAlignedLoad(type, binding.address, Align(1));
      }
      bindings_[tied].value = binding.value;
      homes_.push_back(tied);
    } else {
      homes_.push_back(bindings_.size());
      bindings_.push_back(binding);
    }
  }
}

/// No access moves across a statement that may touch any memory. One without operands or instructions has no other use.
void Statement::keep_order() {
  if (clobbers_memory_ || (bindings_.empty() && assembly_of(call_).getAsmString().trim().empty()))
    builder_.CreateFence(AtomicOrdering::SequentiallyConsistent, SyncScope::SingleThread);
}

bool Statement::is_volatile() const { return assembly_of(call_).hasSideEffects(); }

std::string Statement::text() const {
  std::string text;
  for (StringRef rest = assembly_of(call_).getAsmString(); !rest.empty();) {
    const auto [before, after] = rest.split('$');
    text += before;
    rest = after;
    if (rest.empty()) break;
    // Clang writes the template's own $, {, | and } in these ways.
    if (const size_t escape = StringRef("$(|)").find(rest[0]); escape != StringRef::npos) {
      if (escape == 0) refuse("a $ has no meaning in this assembly");
      text += "${|}"[escape];
      rest = rest.drop_front();
      continue;
    }
    const auto [name, modifier] = take_reference(rest);
    if (modifier == "uid") {
      text += '0';  // A label is private to its statement here, so it need not be made unique.
      continue;
    }
    unsigned number = 0;
    if (!to_integer(name, number, 10) || number >= homes_.size()) refuse("there is no operand %{}", name.str());
    const Binding& binding = bindings_[homes_[number]];
    if (!is_contained({"", "c", "n", "r"}, modifier) || (modifier == "n" && !binding.is_immediate))
      refuse("Heddle lacks the operand modifier of %{}{}", modifier.str(), number);
    if (modifier == "n") text += '-';
    const auto* constant = binding.is_immediate ? dyn_cast<ConstantInt>(binding.value) : nullptr;
    if (constant == nullptr) {
      text += heddle::format("${}", number);
    } else {
      text += toString(constant->getValue(), 10, /*Signed=*/constant->getBitWidth() > 1);
    }
  }
  return text;
}

Binding& Statement::operand(unsigned number) {
  if (number >= homes_.size()) refuse("there is no operand %{}", number);
  Binding& binding = bindings_[homes_[number]];
  if (binding.constraint == "m") refuse("the operand %{} is in memory, and must be in a register", number);
  if (binding.address != nullptr && binding.type->isAggregateType()) {
    const uint64_t bits = body_->getDataLayout().getTypeSizeInBits(binding.type);
    if (bits != 0 && bits % 32 == 0 && bits <= kMaxOperandBits)
      binding.type = FixedVectorType::get(builder_.getInt32Ty(), bits / 32);
  }
  if (!fits_registers(binding.type)) refuse("the type of the operand %{} does not fit in registers", number);
  if (binding.address != nullptr && binding.value == nullptr && !binding.is_output)
    binding.value = builder_.CreateAlignedLoad(binding.type, binding.address, Align(1));
  return binding;
}

void Statement::replace_call() {
  SmallVector<Value*> results;
  for (const Binding& binding : bindings_) {
    if (!binding.is_output) continue;
    Value* value = binding.value != nullptr ? binding.value : Constant::getNullValue(binding.type);
    if (value->getType() != binding.type) {
      if (!fits_registers(value->getType()) || !fits_registers(binding.type)) refuse("tied operands differ in type");
      value = reinterpret(builder_, value, binding.type);
    }
    // Programs pass a number through an empty statement to keep it from being fused or reassociated.
    if (isa<Argument>(value) && value->getType()->isFloatingPointTy())
      value = builder_.CreateArithmeticFence(value, binding.type);
    if (binding.address == nullptr) {
      results.push_back(value);
    } else if (binding.value != nullptr) {
      builder_.CreateAlignedStore(value, binding.address, Align(1));
    }
  }
  if (builder_.GetInsertBlock()->size() > 1) keep_order();
  if (call_.getType()->isStructTy()) {
    builder_.CreateAggregateRet(results.data(), results.size());
  } else {
    builder_.CreateRet(results.empty() ? nullptr : results[0]);
  }

  // Inlining gives every instruction the statement's source line.
  CallInst* call = IRBuilder<>(&call_).CreateCall(body_, SmallVector<Value*>(call_.args()));
  replace(&call_, call);
  InlineFunctionInfo unused;
  InlineFunction(*call, unused);
}

}  // namespace heddle::compiler::assembly
