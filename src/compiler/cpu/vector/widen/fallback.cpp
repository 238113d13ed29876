#include "compiler/cpu/vector/widen/fallback.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "abi/cpu_kernel.h"
#include "compiler/cpu/common/context.h"
#include "compiler/cpu/common/thread_function.h"
#include "compiler/cpu/scalar/fibers.h"
#include "compiler/cpu/vector/frame.h"
#include "compiler/cpu/vector/prepare/yields.h"
#include "compiler/ir/execution.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler::cpu {
using namespace llvm;

namespace {

constexpr Align kSlotAlignment = Align::Constant<64>();

/// The blocks that lanes may be waiting to enter while others run `block`: the later blocks that have a predecessor no
/// later than `block`, and the exits of the loops around it.
std::vector<BasicBlock*> points_beside(const BasicBlock& block, const BlockOrder& order) {
  const unsigned own = order.index(&block);
  std::vector<BasicBlock*> points;
  for (BasicBlock* later : drop_begin(order.blocks(), own + 1)) {
    const bool may_be_held = any_of(predecessors(later), [&](const BasicBlock* from) {
      const Loop* around = order.loops().getLoopFor(from);
      while (around != nullptr && !around->contains(&block)) around = around->getParentLoop();
      return order.index(from) <= own || (around != nullptr && !around->contains(later));
    });
    if (may_be_held) points.push_back(later);
  }
  return points;
}

}  // namespace

Fallback::Fallback(Function& thread, Function& chunk, const BlockOrder& order, const Layout& layout) : layout_(layout) {
  for (const CallInst* marker : calls_to(*thread.getParent(), kFallBack)) {
    const std::vector<BasicBlock*> points = points_beside(*marker->getParent(), order);
    points_by_marker_[marker->getParent()] = points;
    for (const BasicBlock* point : points) points_.try_emplace(point, Point{uint32_t(points_.size() + 1)});
  }
  if (points_.empty()) return;
  find_live_values(thread);
  reserve_slots(chunk);
  build_continuation(thread);
}

void Fallback::find_live_values(Function& thread) {
  for (Instruction& value : instructions(thread)) {
    SmallSetVector<const BasicBlock*, 16> live_in = blocks_that_need(value);
    if (isa<PHINode>(value)) live_in.insert(value.getParent());
    for (const BasicBlock* block : live_in) {
      if (points_.contains(block)) points_[block].live.push_back(&value);
    }
  }
}

void Fallback::reserve_slots(Function& chunk) {
  Frame frame(chunk);
  const auto reserve = [&](Type* leaf) {
    return frame.reserve(layout_.width * chunk.getDataLayout().getTypeAllocSize(addressable(leaf)), kSlotAlignment);
  };
  numbers_offset_ = reserve(Type::getInt32Ty(chunk.getContext()));
  for (const Point& point : make_second_range(points_)) {
    for (Instruction* value : point.live) {
      if (!offsets_.contains(value)) offsets_[value] = map_to_vector<1>(leaf_types(value->getType()), reserve);
    }
  }
}

void Fallback::build_continuation(Function& thread) {
  IRBuilder<> builder(thread.getContext());
  Type* word = builder.getInt32Ty();
  continuation_ = Function::Create(
      FunctionType::get(builder.getVoidTy(), {builder.getPtrTy(), word, word, builder.getPtrTy()}, false),
      GlobalValue::ExternalLinkage, "fallback", thread.getParent());
  ValueToValueMapTy copies;
  SmallVector<ReturnInst*> returns;
  CloneFunctionInto(continuation_, &thread, copies, CloneFunctionChangeType::LocalChangesOnly, returns);
  for (CallInst* call : instructions_of<CallInst>(*continuation_)) {
    if (is_contained({kYield, kPoll, kFallBack}, callee_name(*call))) call->eraseFromParent();
  }
  // This must happen now, while the function is exported like a kernel and each of its loops has one entry.
  lower_to_fibers(*continuation_);
  continuation_->setLinkage(GlobalValue::InternalLinkage);

  Value* frame = continuation_->getArg(0);
  Value* lane = continuation_->getArg(2);
  BasicBlock* old_entry = &continuation_->getEntryBlock();
  builder.SetInsertPoint(BasicBlock::Create(thread.getContext(), "resume", continuation_, old_entry));
  const auto load = [&](Type* leaf, uint64_t offset) {
    Type* stored = addressable(leaf);
    Value* slot = builder.CreateGEP(stored, builder.CreatePtrAdd(frame, builder.getInt64(offset)), lane);
    return builder.CreateTrunc(builder.CreateLoad(stored, slot), leaf);
  };
  DenseMap<const Instruction*, Value*> saved;
  for (const auto& [value, offsets] : offsets_) {
    Leaves leaves;
    for (const auto [leaf, offset] : zip(leaf_types(value->getType()), offsets)) leaves.push_back(load(leaf, offset));
    saved[value] = join_leaves(builder, value->getType(), leaves);
  }
  Value* row = builder.CreateUDiv(lane, builder.getInt32(layout_.row_lanes));
  Value* column = builder.CreateURem(lane, builder.getInt32(layout_.row_lanes));
  BasicBlock* returned = BasicBlock::Create(thread.getContext(), "returned", continuation_);
  ReturnInst::Create(thread.getContext(), returned);
  SwitchInst* choice = builder.CreateSwitch(load(word, numbers_offset_), returned);

  // Each live value goes through an alloca, which starts with the saved value. A lane resumes just after its point's
  // phis.
  std::vector<AllocaInst*> variables;
  DenseMap<const BasicBlock*, BasicBlock*> after_phis;
  for (const BasicBlock* point : make_first_range(points_)) {
    auto* block = cast<BasicBlock>(copies[point]);
    after_phis[point] = block->splitBasicBlock(block->getFirstNonPHIIt());
  }
  for (Instruction* value : make_first_range(offsets_)) {
    AllocaInst* variable = DemoteRegToStack(*cast<Instruction>(copies[value]));
    if (variable != nullptr) IRBuilder<>(choice).CreateStore(saved[value], variables.emplace_back(variable));
  }
  for (const auto& [block, point] : points_) choice->addCase(builder.getInt32(point.number), after_phis[block]);

  const std::pair<StringRef, Value*> places[] = {
      {kFrame, frame}, {kChunk, continuation_->getArg(1)}, {kRow, row}, {kColumn, column}};
  for (const auto& [name, value] : places) {
    for (CallInst* call : calls_to(*thread.getParent(), name)) {
      if (call->getFunction() == continuation_) replace(call, value);
    }
  }
  removeUnreachableBlocks(*continuation_);
  DominatorTree dominators(*continuation_);
  PromoteMemToReg(variables, dominators);
}

void Fallback::emit(const BasicBlock& block, Lanes& lanes, Arrivals arrivals) const {
  IRBuilder<>& builder = lanes.builder();
  const std::vector<BasicBlock*>& points = points_by_marker_.at(&block);
  Value* numbers = lanes.splat(builder.getInt32(0));
  Value* held = Constant::getNullValue(lanes.all_lanes()->getType());
  for (BasicBlock* point : points) {
    Value* mask = arrivals(*point);
    numbers = builder.CreateSelect(mask, lanes.splat(builder.getInt32(points_.find(point)->second.number)), numbers);
    if (!isa<ReturnInst>(point->getFirstNonPHIIt())) held = builder.CreateOr(held, mask);
  }
  BasicBlock* stuck = lanes.new_block("fall_back");
  BasicBlock* spinning = lanes.new_block("spin_on");
  builder.CreateCondBr(lanes.any(builder.CreateAnd(held, builder.CreateNot(lanes.mask()))), stuck, spinning);

  builder.SetInsertPoint(stuck);
  Value* frame = call_position(builder, kFrame, builder.getPtrTy());
  const auto save = [&](Value* vector, uint64_t offset) {
    builder.CreateAlignedStore(builder.CreateZExt(vector, lanes.wide(addressable(vector->getType()->getScalarType()))),
                               builder.CreatePtrAdd(frame, builder.getInt64(offset)), kSlotAlignment);
  };
  save(numbers, numbers_offset_);
  SetVector<Instruction*> live;
  for (const BasicBlock* point : points) live.insert_range(points_.find(point)->second.live);
  for (Instruction* value : live) {
    for (const auto [leaf, offset] : zip(lanes.leaves(value), offsets_.find(value)->second)) save(leaf, offset);
  }
  call_service(builder, "heddle_cpu_fall_back", builder.getVoidTy(),
               {continuation_, frame, call_position(builder, kChunk, builder.getInt32Ty())});
  emit_turns(lanes);
  builder.SetInsertPoint(spinning);
}

/// Emits the loop in which the chunk runs its fibers until they end, and yields or enters barriers on their behalf.
void Fallback::emit_turns(Lanes& lanes) const {
  IRBuilder<>& builder = lanes.builder();
  BasicBlock* before = builder.GetInsertBlock();
  BasicBlock* turn = lanes.new_block("fibers");
  BasicBlock* yielded = lanes.new_block("fibers_yield");
  BasicBlock* at_barrier = lanes.new_block("fibers_at_barrier");
  BasicBlock* finished = lanes.new_block("fibers_finished");
  builder.CreateBr(turn);

  builder.SetInsertPoint(turn);
  Type* word = builder.getInt32Ty();
  PHINode* votes = builder.CreatePHI(word, 3);
  votes->addIncoming(builder.getInt32(0), before);
  Value* outcome = call_service(builder, "heddle_cpu_take_turn", word, {call_position(builder, kChunk, word), votes});
  SwitchInst* choice = builder.CreateSwitch(outcome, at_barrier);
  choice->addCase(builder.getInt32(heddle::cpu::kWarpYielded), yielded);
  choice->addCase(builder.getInt32(heddle::cpu::kWarpFinished), finished);

  builder.SetInsertPoint(yielded);
  call_marker(builder, kYield);
  votes->addIncoming(builder.getInt32(0), builder.CreateBr(turn)->getParent());
  builder.SetInsertPoint(at_barrier);
  votes->addIncoming(call_service(builder, kBarrierCount, word, {outcome}), at_barrier);
  builder.CreateBr(turn);
  ReturnInst::Create(builder.getContext(), finished);
}

}  // namespace heddle::compiler::cpu
