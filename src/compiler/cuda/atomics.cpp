#include "compiler/cuda/atomics.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

#include "compiler/ir/helpers.h"
#include "support/format.h"

namespace heddle::compiler::cuda {
using namespace llvm;
namespace {

/// The operation and the letter of its type, or null where LLVM makes a compare-and-swap loop, which keeps its scope.
const char* mnemonic(const AtomicRMWInst& update, unsigned bits) {
  if (update.getType()->isVectorTy() || (bits != 32 && bits != 64)) return nullptr;
  switch (update.getOperation()) {
    case AtomicRMWInst::Xchg:
      return "exch.b";
    case AtomicRMWInst::Add:
      return "add.u";
    case AtomicRMWInst::FAdd:
      return "add.f";
    case AtomicRMWInst::And:
      return "and.b";
    case AtomicRMWInst::Or:
      return "or.b";
    case AtomicRMWInst::Xor:
      return "xor.b";
    case AtomicRMWInst::Min:
      return "min.s";
    case AtomicRMWInst::Max:
      return "max.s";
    case AtomicRMWInst::UMin:
      return "min.u";
    case AtomicRMWInst::UMax:
      return "max.u";
    case AtomicRMWInst::UIncWrap:
      return bits == 32 ? "inc.u" : nullptr;
    case AtomicRMWInst::UDecWrap:
      return bits == 32 ? "dec.u" : nullptr;
    default:
      return nullptr;
  }
}

void subtract_by_adding(AtomicRMWInst& update) {
  IRBuilder<> builder(&update);
  if (update.getOperation() == AtomicRMWInst::Sub) {
    update.setOperand(1, builder.CreateNeg(update.getValOperand()));
    update.setOperation(AtomicRMWInst::Add);
  } else if (update.getOperation() == AtomicRMWInst::FSub) {
    update.setOperand(1, builder.CreateFNeg(update.getValOperand()));
    update.setOperation(AtomicRMWInst::FAdd);
  }
}

void order_by_fences(AtomicRMWInst& update) {
  const AtomicOrdering order = update.getOrdering();
  if (isReleaseOrStronger(order)) IRBuilder<>(&update).CreateFence(order, update.getSyncScopeID());
  if (isAcquireOrStronger(order))
    IRBuilder<>(update.getNextNode()).CreateFence(AtomicOrdering::AcquireRelease, update.getSyncScopeID());
  update.setOrdering(AtomicOrdering::Monotonic);
}

void spell_out_system_scope(AtomicRMWInst& update) {
  Type* type = update.getType();
  const unsigned bits = update.getDataLayout().getTypeSizeInBits(type);
  const char* operation = mnemonic(update, bits);
  if (operation == nullptr || update.getPointerAddressSpace() != 0) return;
  auto* assembly = InlineAsm::get(FunctionType::get(type, {update.getPointerOperand()->getType(), type}, false),
                                  format("atom.relaxed.sys.{}{} $0, [$1], $2;", operation, bits),
                                  bits == 32 ? "=r,l,r,~{memory}" : "=l,l,l,~{memory}", /*hasSideEffects=*/true);
  replace(&update, IRBuilder<>(&update).CreateCall(assembly, {update.getPointerOperand(), update.getValOperand()}));
}

/// PTX has no atomics on a thread's own memory, which needs none. Says whether it replaced the instruction.
bool lower_if_private(Instruction* instruction) {
  auto* update = dyn_cast<AtomicRMWInst>(instruction);
  auto* swap = dyn_cast<AtomicCmpXchgInst>(instruction);
  if ((update == nullptr && swap == nullptr) || !isa<AllocaInst>(getUnderlyingObject(instruction->getOperand(0))))
    return false;
  return update != nullptr ? lowerAtomicRMWInst(update) : lowerAtomicCmpXchgInst(swap);
}

}  // namespace

void order_and_scope_atomics(Module& module) {
  const SyncScope::ID block = module.getContext().getOrInsertSyncScopeID("block");
  for (Instruction* instruction : instructions_of(module)) {
    if (lower_if_private(instruction)) continue;
    if (getAtomicSyncScopeID(instruction) == SyncScope::SingleThread) {
      if (isa<FenceInst>(instruction)) {
        instruction->eraseFromParent();
        continue;
      }
      setAtomicSyncScopeID(instruction, block);
    }
    if (auto* update = dyn_cast<AtomicRMWInst>(instruction)) {
      subtract_by_adding(*update);
      order_by_fences(*update);
      if (update->getSyncScopeID() == SyncScope::System) spell_out_system_scope(*update);
    }
  }
}

}  // namespace heddle::compiler::cuda
