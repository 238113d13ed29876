#include "compiler/cuda/atomics.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

#include "compiler/ir/helpers.h"
#include "support/format.h"

namespace heddle::compiler::cuda {
using namespace llvm;
namespace {

/// PTX's name for the operation, with the letter of its type. Null where LLVM emits a compare-and-swap loop, which
/// keeps its scope.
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

/// Replaces an atomic update of a local by plain accesses, since PTX has no atomics on local memory and needs none.
/// Returns whether it did.
bool lower_if_private(Instruction* instruction) {
  auto* update = dyn_cast<AtomicRMWInst>(instruction);
  auto* swap = dyn_cast<AtomicCmpXchgInst>(instruction);
  if ((update == nullptr && swap == nullptr) || !isa<AllocaInst>(getUnderlyingObject(instruction->getOperand(0))))
    return false;
  return update != nullptr ? lowerAtomicRMWInst(update) : lowerAtomicCmpXchgInst(swap);
}

/// With an addend at least this large, a subnormal is under half a unit in its last place, and the sum is never
/// subnormal.
constexpr double kLeastSafeAddend = 0x1p-100;

bool may_flush(const AtomicRMWInst& update) {
  const auto* addend = dyn_cast<ConstantFP>(update.getValOperand());
  return (update.getOperation() == AtomicRMWInst::FAdd || update.getOperation() == AtomicRMWInst::FSub) &&
         update.getType()->isFloatTy() && update.getPointerAddressSpace() != kSharedAddressSpace &&
         !isa<AllocaInst>(getUnderlyingObject(update.getPointerOperand())) &&
         (addend == nullptr || std::abs(addend->getValue().convertToFloat()) < kLeastSafeAddend);
}

/// Adds by a compare-and-swap loop, and returns the old value. A sum that equals the old value is not written, so a
/// zero or negligible addend costs one load however many threads contend. The loop is inline PTX so that
/// converge_warp_operations does not have to analyse it.
Value* add_by_swapping(IRBuilder<>& builder, AtomicRMWInst& update) {
  const std::string loop = format(
      "{{ .reg .b32 old, sum, seen; .reg .pred done; ld.relaxed.{0}.b32 seen, [$1]; "
      "AGAIN: mov.b32 old, seen; add.rn.f32 sum, old, $2; setp.eq.b32 done, sum, old; "
      "@!done atom.relaxed.{0}.cas.b32 seen, [$1], old, sum; setp.eq.b32 done, seen, old; @!done bra AGAIN; "
      "mov.b32 $0, old; }}",
      update.getSyncScopeID() == SyncScope::System ? "sys" : "gpu");
  Type* type = update.getType();
  auto* assembly = InlineAsm::get(FunctionType::get(type, {builder.getPtrTy(), type}, false), loop, "=f,l,f,~{memory}",
                                  /*hasSideEffects=*/true);
  return builder.CreateCall(
      assembly, {builder.CreateAddrSpaceCast(update.getPointerOperand(), builder.getPtrTy()), update.getValOperand()});
}

void add_exactly(AtomicRMWInst& update) {
  IRBuilder<> builder(&update);
  Value* size = builder.CreateUnaryIntrinsic(Intrinsic::fabs, update.getValOperand());
  Value* is_small = builder.CreateFCmpOLT(size, ConstantFP::get(update.getType(), kLeastSafeAddend));
  Instruction* small = nullptr;
  Instruction* large = nullptr;
  SplitBlockAndInsertIfThenElse(is_small, update.getIterator(), &small, &large,
                                MDBuilder(update.getContext()).createUnlikelyBranchWeights());
  PHINode* old = IRBuilder<>(&update).CreatePHI(update.getType(), 2);
  update.replaceAllUsesWith(old);
  update.moveBefore(large->getIterator());
  builder.SetInsertPoint(small);
  old->addIncoming(add_by_swapping(builder, update), small->getParent());
  old->addIncoming(&update, large->getParent());
}

void widen_thread_scope(Instruction& instruction) {
  if (getAtomicSyncScopeID(&instruction) == SyncScope::SingleThread)
    setAtomicSyncScopeID(&instruction, instruction.getContext().getOrInsertSyncScopeID("block"));
}

}  // namespace

void keep_atomic_subnormals(Module& module) {
  for (AtomicRMWInst* update : instructions_of<AtomicRMWInst>(module)) {
    if (!may_flush(*update)) continue;
    widen_thread_scope(*update);
    subtract_by_adding(*update);
    order_by_fences(*update);
    add_exactly(*update);
  }
}

void order_and_scope_atomics(Module& module) {
  for (Instruction* instruction : instructions_of(module)) {
    if (lower_if_private(instruction)) continue;
    if (isa<FenceInst>(instruction) && getAtomicSyncScopeID(instruction) == SyncScope::SingleThread) {
      instruction->eraseFromParent();
      continue;
    }
    widen_thread_scope(*instruction);
    if (auto* update = dyn_cast<AtomicRMWInst>(instruction)) {
      subtract_by_adding(*update);
      order_by_fences(*update);
      if (update->getSyncScopeID() == SyncScope::System) spell_out_system_scope(*update);
    }
  }
}

}  // namespace heddle::compiler::cuda
