#include "compiler/analysis/accesses.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>

#include "compiler/analysis/shared_access.h"
#include "compiler/analysis/uniformity.h"
#include "compiler/ir/helpers.h"

namespace heddle::compiler {
using namespace llvm;

namespace {

/// Whether the variable's address is used in a way that getUnderlyingObjects cannot trace back to it.
bool escapes(const GlobalVariable& variable) {
  SetVector<const Value*> pointers;
  pointers.insert(&variable);
  for (size_t next = 0; next < pointers.size(); ++next) {
    for (const Use& use : pointers[next]->uses()) {
      const User* user = use.getUser();
      if (isa<GEPOperator, AddrSpaceCastOperator, PHINode, SelectInst>(user) && user->getType()->isPointerTy()) {
        pointers.insert(user);
        continue;
      }
      const bool is_address = isa<StoreInst>(user)
                                  ? use.getOperandNo() == StoreInst::getPointerOperandIndex()
                                  : isa<AtomicRMWInst, AtomicCmpXchgInst>(user) && use.getOperandNo() == 0;
      if (!is_address && !isa<LoadInst, MemIntrinsic, ICmpInst>(user)) return true;
    }
  }
  return false;
}

bool is_private_or_constant(const Value& object) {
  if (const auto* argument = dyn_cast<Argument>(&object)) return argument->hasByValAttr();
  if (const auto* variable = dyn_cast<GlobalVariable>(&object)) return variable->isConstant();
  return isa<AllocaInst, UndefValue>(object);
}

/// The operation of a blind update, with subtraction counted as addition. BAD_BINOP for any other instruction.
AtomicRMWInst::BinOp commuting_operation(const Instruction& instruction) {
  const auto* update = dyn_cast<AtomicRMWInst>(&instruction);
  if (update == nullptr || !update->use_empty()) return AtomicRMWInst::BAD_BINOP;
  switch (update->getOperation()) {
    case AtomicRMWInst::Add:
    case AtomicRMWInst::Sub:
      return AtomicRMWInst::Add;
    case AtomicRMWInst::FAdd:
    case AtomicRMWInst::FSub:
      return AtomicRMWInst::FAdd;
    case AtomicRMWInst::And:
    case AtomicRMWInst::Or:
    case AtomicRMWInst::Xor:
    case AtomicRMWInst::Min:
    case AtomicRMWInst::Max:
    case AtomicRMWInst::UMin:
    case AtomicRMWInst::UMax:
    case AtomicRMWInst::FMin:
    case AtomicRMWInst::FMax:
      return update->getOperation();
    default:
      return AtomicRMWInst::BAD_BINOP;
  }
}

}  // namespace

MemoryAccesses::MemoryAccesses(Module& module) {
  for (const GlobalVariable& variable : module.globals()) {
    if (!is_shared_variable(variable)) continue;
    if (variable.isDeclaration() && dynamic_shared_ == nullptr) dynamic_shared_ = &variable;
    if (escapes(variable)) escaped_.insert(canonical(&variable));
  }
  // Functions may be recursive, so their summaries are computed as a fixed point.
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (const Function& function : module) {
      if (function.use_empty()) continue;
      for (const Instruction& instruction : instructions(function)) {
        for (MemoryAccess access : of(instruction)) {
          if (!isa_and_nonnull<GlobalVariable>(access.object)) access.object = nullptr;
          auto& summary = summaries_[&function];
          if (is_contained(summary, access.anywhere())) continue;
          summary.push_back(access.anywhere());
          has_grown = true;
        }
      }
    }
  }
}

SmallVector<MemoryAccess, 2> MemoryAccesses::of(const Instruction& instruction) const {
  if (const Function* callee = defined_callee(instruction)) return summaries_.lookup(callee);
  SmallVector<MemoryAccess, 2> found;
  MemoryAccess access{.is_volatile = instruction.isVolatile(), .is_atomic = instruction.isAtomic()};
  const auto note = [&](MemoryAccess::Kind kind, const Value* address, uint64_t bytes) {
    access.kind = kind;
    access.address = address;
    access.bytes = bytes;
    add(access, found);
  };
  const auto size_of = [&](const Value* value) {
    return instruction.getDataLayout().getTypeStoreSize(value->getType());
  };
  if (const auto* load = dyn_cast<LoadInst>(&instruction)) {
    note(MemoryAccess::read, load->getPointerOperand(), size_of(load));
  } else if (const auto* store = dyn_cast<StoreInst>(&instruction)) {
    note(MemoryAccess::write, store->getPointerOperand(), size_of(store->getValueOperand()));
  } else if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction)) {
    access.operation = commuting_operation(instruction);
    note(access.operation != AtomicRMWInst::BAD_BINOP ? MemoryAccess::blind_update : MemoryAccess::write,
         instruction.getOperand(0), size_of(instruction.getOperand(1)));
  } else if (const auto* transfer = dyn_cast<MemIntrinsic>(&instruction)) {
    const auto* length = dyn_cast<ConstantInt>(transfer->getLength());
    const uint64_t bytes = length != nullptr ? length->getZExtValue() : UINT64_MAX;
    if (const auto* copy = dyn_cast<MemTransferInst>(transfer)) note(MemoryAccess::read, copy->getRawSource(), bytes);
    note(MemoryAccess::write, transfer->getRawDest(), bytes);
  }
  return found;
}

void MemoryAccesses::add(MemoryAccess access, SmallVectorImpl<MemoryAccess>& found) const {
  SmallVector<const Value*> objects;
  getUnderlyingObjects(access.address, objects, nullptr, /*MaxLookup=*/0);
  const auto note = [&](bool is_shared, const Value* object) {
    access.is_shared = is_shared;
    access.object = object;
    if (!is_contained(found, access)) found.push_back(access);
  };
  for (const Value* object : objects) {
    if (is_private_or_constant(*object)) continue;
    if (is_shared_variable(*object)) {
      note(true, canonical(object));
      continue;
    }
    note(false, pointer_name(object));
    if (isa<GlobalVariable>(object) || is_kernel_argument(*object)) continue;
    if (!escaped_.empty()) note(true, nullptr);
  }
}

const Value* MemoryAccesses::pointer_name(const Value* pointer) const {
  if (!isa<LoadInst>(pointer) || !is_kernel_argument(*pointer)) return pointer;
  const auto& load = *cast<LoadInst>(pointer);
  int64_t offset = 0;
  const Value* holder = GetPointerBaseWithConstantOffset(load.getPointerOperand(), offset, load.getDataLayout());
  return members_.try_emplace({holder, offset}, pointer).first->second;
}

const Value* MemoryAccesses::canonical(const Value* object) const {
  return is_shared_variable(*object) && cast<GlobalVariable>(object)->isDeclaration() ? dynamic_shared_ : object;
}

bool MemoryAccesses::may_alias(const MemoryAccess& a, const MemoryAccess& b) const {
  if (a.is_shared != b.is_shared) return false;
  if (a.object == b.object) return true;
  if (!a.is_shared) return !isa_and_nonnull<GlobalVariable>(a.object) || !isa_and_nonnull<GlobalVariable>(b.object);
  return (a.object == nullptr && escaped_.contains(b.object)) || (b.object == nullptr && escaped_.contains(a.object));
}

}  // namespace heddle::compiler
