#include "compiler/transforms/atomics.h"

#include <llvm/IR/IRBuilder.h>

#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

// The values of heddle/primitives.h's enumerations.
constexpr uint64_t kLoad = 0;
constexpr uint64_t kStore = 1;
constexpr uint64_t kFirstUpdate = 2;
constexpr uint64_t kBlockScope = 2;
constexpr uint64_t kDeviceScope = 3;

struct Update {
  AtomicRMWInst::BinOp integer;
  AtomicRMWInst::BinOp floating = AtomicRMWInst::BAD_BINOP;
};

constexpr Update kUpdates[] = {
    {AtomicRMWInst::Xchg, AtomicRMWInst::Xchg},
    {AtomicRMWInst::Add, AtomicRMWInst::FAdd},
    {AtomicRMWInst::Sub, AtomicRMWInst::FSub},
    {AtomicRMWInst::Min, AtomicRMWInst::FMin},
    {AtomicRMWInst::Max, AtomicRMWInst::FMax},
    {AtomicRMWInst::UMin},
    {AtomicRMWInst::UMax},
    {AtomicRMWInst::And},
    {AtomicRMWInst::Or},
    {AtomicRMWInst::Xor},
    {AtomicRMWInst::UIncWrap},
    {AtomicRMWInst::UDecWrap},
};

uint64_t constant_or_max(const Value* value) {
  const auto* constant = dyn_cast<ConstantInt>(value);
  return constant != nullptr ? constant->getZExtValue() : UINT64_MAX;
}

// Each of these primitives ends with its order and its scope.
AtomicOrdering order_of(const CallInst& call) {
  switch (constant_or_max(call.getArgOperand(call.arg_size() - 2))) {
    case __ATOMIC_RELAXED:
      return AtomicOrdering::Monotonic;
    case __ATOMIC_CONSUME:
    case __ATOMIC_ACQUIRE:
      return AtomicOrdering::Acquire;
    case __ATOMIC_RELEASE:
      return AtomicOrdering::Release;
    case __ATOMIC_ACQ_REL:
      return AtomicOrdering::AcquireRelease;
    default:
      return AtomicOrdering::SequentiallyConsistent;
  }
}

SyncScope::ID scope_of(const CallInst& call) {
  const uint64_t scope = constant_or_max(call.getArgOperand(call.arg_size() - 1));
  if (scope > kDeviceScope) return SyncScope::System;
  return call.getContext().getOrInsertSyncScopeID(scope <= kBlockScope ? "block" : "device");
}

Value* lower_access(IRBuilder<>& builder, CallInst& call) {
  const uint64_t operation = constant_or_max(call.getArgOperand(0));
  Value* address = call.getArgOperand(1);
  Value* value = call.getArgOperand(2);
  const Align alignment(call.getDataLayout().getTypeStoreSize(value->getType()));
  const AtomicOrdering order = order_of(call);
  if (operation == kLoad) {
    LoadInst* load = builder.CreateAlignedLoad(value->getType(), address, alignment);
    load->setAtomic(AtomicCmpXchgInst::getStrongestFailureOrdering(order), scope_of(call));
    return load;
  }
  if (operation == kStore) {
    const bool acquires = order == AtomicOrdering::Acquire || order == AtomicOrdering::AcquireRelease;
    builder.CreateAlignedStore(value, address, alignment)
        ->setAtomic(acquires ? AtomicOrdering::Release : order, scope_of(call));
    return value;
  }
  if (operation - kFirstUpdate >= std::size(kUpdates))
    reject(call, "the kind of an atomic operation is not a constant");
  const Update& update = kUpdates[operation - kFirstUpdate];
  const AtomicRMWInst::BinOp kind = value->getType()->isIntegerTy() ? update.integer : update.floating;
  if (kind == AtomicRMWInst::BAD_BINOP) reject(call, "this atomic operation needs an integer");
  return builder.CreateAtomicRMW(kind, address, value, alignment, order, scope_of(call));
}

Value* lower_compare_swap(IRBuilder<>& builder, CallInst& call) {
  const AtomicOrdering order = order_of(call);
  Value* outcome =
      builder.CreateAtomicCmpXchg(call.getArgOperand(0), call.getArgOperand(1), call.getArgOperand(2), {}, order,
                                  AtomicCmpXchgInst::getStrongestFailureOrdering(order), scope_of(call));
  return builder.CreateExtractValue(outcome, 0);
}

/// Raises an atomic's alignment to its size. Clang aligns a struct of two ints to only 4 bytes, and LLVM would then
/// call a library function that takes a lock.
template <class... Access>
void assume_natural_alignment(Instruction& instruction) {
  const auto align = [&](auto* access) {
    if (access == nullptr) return;
    access->setAlignment(std::max(access->getAlign(), Align(atomic_bytes(instruction))));
  };
  (align(dyn_cast<Access>(&instruction)), ...);
}

}  // namespace

uint64_t atomic_bytes(const Instruction& access) {
  if (!access.isAtomic() || isa<FenceInst>(access)) return 0;
  Type* type = isa<LoadInst, StoreInst>(access) ? getLoadStoreType(&access) : access.getOperand(1)->getType();
  return access.getDataLayout().getTypeStoreSize(type);
}

void lower_atomics(Module& module) {
  for (Instruction* instruction : instructions_of(module)) {
    if (instruction->isAtomic())
      assume_natural_alignment<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(*instruction);
  }
  for (CallInst* call : instructions_of<CallInst>(module)) {
    const StringRef name = callee_name(*call);
    IRBuilder<> builder(call);
    if (name.starts_with(kAtomic)) {
      replace(call, lower_access(builder, *call));
    } else if (name.starts_with(kCompareSwap)) {
      replace(call, lower_compare_swap(builder, *call));
    } else if (name == kFence) {
      if (order_of(*call) != AtomicOrdering::Monotonic) builder.CreateFence(order_of(*call), scope_of(*call));
      call->eraseFromParent();
    }
  }
}

}  // namespace heddle::compiler
