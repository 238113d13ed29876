// Runs an instruction that has no vector form once for each active lane.
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/InstIterator.h>

#include "compiler/cpu/vector/widen/lanes.h"

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

constexpr unsigned kUnrolledLanes = 8;
constexpr unsigned kMaxInstructionsToUnroll = 400;
constexpr unsigned kMaxInputsAhead = 4;

/// Loads one lane's operands. With `is_pinned` the loads are volatile, so that LLVM does not sink them to their use.
using Fetch = function_ref<Leaves(Value* lane, bool is_pinned)>;
using RunLane = function_ref<void(Value* lane, ArrayRef<Value*> inputs)>;

Leaves for_active_lanes(Lanes& lanes, Fetch fetch, RunLane run_lane, bool fetches_ahead) {
  IRBuilder<>& builder = lanes.builder();
  Value* active = builder.CreateZExt(lanes.bits(lanes.mask()), builder.getInt64Ty());
  // Returns the inputs of the lowest lane in `bits`, followed by its index. A fetch ahead of the last lane reads the
  // top lane, and the result is not used.
  const auto next_lane = [&](Value* bits) {
    if (fetches_ahead) bits = builder.CreateOr(bits, uint64_t{1} << (lanes.layout().width - 1));
    Value* lane = builder.CreateBinaryIntrinsic(Intrinsic::cttz, bits, builder.getTrue());
    Leaves values = fetch(lane, fetches_ahead);
    values.push_back(lane);
    return values;
  };
  const Leaves first = fetches_ahead ? next_lane(active) : Leaves();
  BasicBlock* before = builder.GetInsertBlock();
  BasicBlock* loop = lanes.new_block("each_lane");
  BasicBlock* done = lanes.new_block("lanes_done");
  builder.CreateCondBr(builder.CreateIsNull(active), done, loop);
  builder.SetInsertPoint(loop);
  const auto carry = [&](Value* initial) -> Value* {
    PHINode* phi = builder.CreatePHI(initial->getType(), 2);
    phi->addIncoming(initial, before);
    return phi;
  };
  Value* remaining = carry(active);
  const Leaves carried = map_to_vector<4>(first, carry);
  Value* rest = builder.CreateAnd(remaining, builder.CreateSub(remaining, builder.getInt64(1)));
  const Leaves fetched = next_lane(fetches_ahead ? rest : remaining);
  const ArrayRef<Value*> own = fetches_ahead ? carried : fetched;
  run_lane(own.back(), own.drop_back());
  cast<PHINode>(remaining)->addIncoming(rest, builder.GetInsertBlock());
  for (auto [phi, next] : zip(carried, fetched)) cast<PHINode>(phi)->addIncoming(next, builder.GetInsertBlock());
  builder.CreateCondBr(builder.CreateIsNull(rest), done, loop);
  builder.SetInsertPoint(done);
  return {};
}

Leaves for_all_lanes(Lanes& lanes, Fetch fetch, RunLane run_lane) {
  IRBuilder<>& builder = lanes.builder();
  const unsigned step = std::min(kUnrolledLanes, lanes.layout().width);
  BasicBlock* before = builder.GetInsertBlock();
  BasicBlock* loop = lanes.new_block("all_lanes");
  BasicBlock* done = lanes.new_block("lanes_done");
  builder.CreateBr(loop);
  builder.SetInsertPoint(loop);
  PHINode* first = builder.CreatePHI(builder.getInt64Ty(), 2);
  for (unsigned offset = 0; offset < step; ++offset) {
    Value* lane = builder.CreateNUWAdd(first, builder.getInt64(offset));
    run_lane(lane, fetch(lane, false));
  }
  Value* next = builder.CreateNUWAdd(first, builder.getInt64(step));
  first->addIncoming(builder.getInt64(0), before);
  first->addIncoming(next, builder.GetInsertBlock());
  builder.CreateCondBr(builder.CreateICmpEQ(next, builder.getInt64(lanes.layout().width)), done, loop);
  builder.SetInsertPoint(done);
  return {};
}

}  // namespace

Value* Lanes::sole_varying_index(Value* value) const {
  if (!isa<GetElementPtrInst, SExtInst, ZExtInst, AddrSpaceCastInst>(value)) return nullptr;
  return find_singleton<Value>(cast<User>(value)->operands(),
                               [&](Value* operand, bool) { return shape(operand).is_uniform() ? nullptr : operand; });
}

Leaves Lanes::run_per_lane(const Instruction& instruction, function_ref<Value*(Instruction*)> adjust) {
  unsigned buffer_count = 0;
  const auto new_buffer = [&](Type* leaf) { return temporary(wide(addressable(leaf)), buffer_count++); };
  SmallVector<AllocaInst*> inputs;
  SmallDenseMap<Value*, size_t> first_inputs;
  for (Value* operand : instruction.operands()) {
    while (Value* index = sole_varying_index(operand)) operand = index;
    if (shape(operand).is_uniform() || !first_inputs.try_emplace(operand, inputs.size()).second) continue;
    for (Value* leaf : leaves(operand)) {
      AllocaInst* buffer = inputs.emplace_back(new_buffer(leaf->getType()->getScalarType()));
      builder_.CreateStore(builder_.CreateZExt(leaf, buffer->getAllocatedType()), buffer);
    }
  }
  const SmallVector<Type*, 4> result_types =
      instruction.use_empty() ? SmallVector<Type*, 4>() : leaf_types(instruction.getType());
  const SmallVector<AllocaInst*, 4> outputs = map_to_vector<4>(result_types, new_buffer);

  const auto element = [](AllocaInst* buffer) { return buffer->getAllocatedType()->getScalarType(); };
  const auto slot = [&](AllocaInst* buffer, Value* lane) {
    return builder_.CreateInBoundsGEP(element(buffer), buffer, lane);
  };
  const auto fetch = [&](Value* lane, bool is_pinned) {
    return map_to_vector<4>(inputs, [&](AllocaInst* buffer) -> Value* {
      return builder_.CreateLoad(element(buffer), slot(buffer, lane), /*isVolatile=*/is_pinned);
    });
  };
  const auto run_lane = [&](Value* lane, ArrayRef<Value*> fetched) {
    const std::function<Value*(Value*)> in_lane = [&](Value* operand) -> Value* {
      if (shape(operand).is_uniform()) return scalar(operand);
      if (sole_varying_index(operand) != nullptr) return copy(*cast<Instruction>(operand), in_lane);
      Leaves members;
      for (auto [input, leaf] : zip(fetched.drop_front(first_inputs[operand]), leaf_types(operand->getType())))
        members.push_back(builder_.CreateTrunc(input, leaf));
      return join(operand->getType(), members);
    };
    Instruction* own = copy(instruction, in_lane);
    Value* result = adjust ? adjust(own) : own;
    if (outputs.empty()) return;
    for (auto [member, buffer] : zip(split(result), outputs))
      builder_.CreateStore(builder_.CreateZExt(member, element(buffer)), slot(buffer, lane));
  };
  // Finding the next active lane costs as much as an access, so a full mask gets an unrolled loop.
  const auto* call = dyn_cast<CallInst>(&instruction);
  const bool unrolls =
      call == nullptr && hasNItemsOrLess(instructions(*instruction.getFunction()), kMaxInstructionsToUnroll);
  // A called lane loop usually ends with a mispredicted branch. Loading the next lane's inputs before the call saves
  // waiting for them after it.
  const Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
  const bool fetches_ahead = callee != nullptr && !callee->isDeclaration() && inputs.size() <= kMaxInputsAhead;
  either(
      unrolls ? all(mask_) : builder_.getFalse(), [&] { return for_all_lanes(*this, fetch, run_lane); },
      [&] { return for_active_lanes(*this, fetch, run_lane, fetches_ahead); });

  Leaves results;
  for (auto [buffer, leaf] : zip(outputs, result_types)) {
    results.push_back(builder_.CreateTrunc(builder_.CreateLoad(buffer->getAllocatedType(), buffer), wide(leaf)));
  }
  return results;
}

}  // namespace heddle::compiler::cpu
