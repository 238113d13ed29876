// Widens atomic read-modify-writes, with as few real atomic instructions as possible.
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

#include "compiler/analysis/shared_access.h"
#include "compiler/cpu/vector/widen/widen.h"

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

/// Replaces an atomic update by a plain load and store of `address`, and returns its result.
Value* update_plainly(Instruction* update, Value* address, IRBuilderBase& builder) {
  Value* result = nullptr;
  if (const auto* modify = dyn_cast<AtomicRMWInst>(update)) {
    result = builder.CreateLoad(modify->getType(), address);
    builder.CreateStore(buildAtomicRMWValue(modify->getOperation(), builder, result, update->getOperand(1)), address);
  } else {
    const auto [old, swapped] =
        buildCmpXchgValue(builder, address, update->getOperand(1), update->getOperand(2), Align(1));
    result =
        builder.CreateInsertValue(builder.CreateInsertValue(PoisonValue::get(update->getType()), old, 0), swapped, 1);
  }
  update->eraseFromParent();
  return result;
}

/// Reduces the active lanes' operands to one value. Returns null if that would not be exact, as for floating point.
Value* combine_operands(AtomicRMWInst& update, Lanes& lanes) {
  static const std::pair<AtomicRMWInst::BinOp, Intrinsic::ID> kReductions[] = {
      {AtomicRMWInst::Add, Intrinsic::vector_reduce_add},   {AtomicRMWInst::Sub, Intrinsic::vector_reduce_add},
      {AtomicRMWInst::And, Intrinsic::vector_reduce_and},   {AtomicRMWInst::Or, Intrinsic::vector_reduce_or},
      {AtomicRMWInst::Xor, Intrinsic::vector_reduce_xor},   {AtomicRMWInst::Min, Intrinsic::vector_reduce_smin},
      {AtomicRMWInst::Max, Intrinsic::vector_reduce_smax},  {AtomicRMWInst::UMin, Intrinsic::vector_reduce_umin},
      {AtomicRMWInst::UMax, Intrinsic::vector_reduce_umax},
  };
  for (const auto& [operation, reduction] : kReductions) {
    if (operation != update.getOperation()) continue;
    Value* neutral = lanes.splat(getReductionIdentity(reduction, update.getType(), {}));
    Value* operands = lanes.builder().CreateSelect(lanes.mask(), lanes.vector(update.getValOperand()), neutral);
    return lanes.builder().CreateUnaryIntrinsic(reduction, operands);
  }
  return nullptr;
}

// For a uniform address: the lanes update a private copy in turn, and one compare-and-swap publishes the result, or
// starts them again.
Leaves update_in_one_batch(Instruction& update, Lanes& lanes) {
  IRBuilder<>& builder = lanes.builder();
  Value* address = lanes.scalar(update.getOperand(0));
  Type* bits = builder.getIntNTy(update.getDataLayout().getTypeSizeInBits(update.getOperand(1)->getType()));
  AllocaInst* working = lanes.temporary(bits, 0);
  BasicBlock* attempt = lanes.new_block("attempt");
  builder.CreateBr(attempt);
  builder.SetInsertPoint(attempt);
  LoadInst* before = builder.CreateLoad(bits, address);
  before->setAtomic(AtomicOrdering::Monotonic);
  builder.CreateStore(before, working);
  Leaves results = lanes.run_per_lane(update, [&](Instruction* own) { return update_plainly(own, working, builder); });
  Value* outcome =
      builder.CreateAtomicCmpXchg(address, before, builder.CreateLoad(bits, working), {},
                                  AtomicOrdering::SequentiallyConsistent, AtomicOrdering::SequentiallyConsistent);
  BasicBlock* published = lanes.new_block("published");
  builder.CreateCondBr(builder.CreateExtractValue(outcome, 1), published, attempt);
  builder.SetInsertPoint(published);
  return results;
}

}  // namespace

Form widen_atomic_update(Instruction& update, Lanes& lanes) {
  // A block runs on one worker thread, so its shared memory needs no atomic instructions.
  const bool is_shared = is_in_shared_memory(update.getOperand(0));
  const bool has_one_address = lanes.shape(update.getOperand(0)).is_uniform();
  const auto plainly = [&](Instruction* own) { return update_plainly(own, own->getOperand(0), lanes.builder()); };
  auto* modify = dyn_cast<AtomicRMWInst>(&update);
  if (has_one_address && modify != nullptr && modify->use_empty()) {
    if (Value* combined = combine_operands(*modify, lanes)) {
      Instruction* once = lanes.copy(
          update, [&](Value* operand) { return operand == update.getOperand(0) ? lanes.scalar(operand) : combined; });
      if (is_shared) plainly(once);
      return {};
    }
  }
  if (is_shared) return {.leaves = lanes.run_per_lane(update, plainly)};
  return {.leaves = has_one_address ? update_in_one_batch(update, lanes) : lanes.run_per_lane(update)};
}

}  // namespace heddle::compiler::cpu
