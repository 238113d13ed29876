#include "compiler/cpu/vector/schedule/suspension.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "compiler/cpu/common/thread_function.h"
#include "compiler/cpu/vector/analysis/divergence.h"
#include "compiler/cpu/vector/prepare/yields.h"
#include "compiler/ir/execution.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

// Restoring costs one load, so only short computations are worth repeating.
constexpr unsigned kMaxRecomputeCost = 12;
constexpr unsigned kVectorCost = 3;

// A value that is live across more suspensions than this is saved once, and loaded where it is used. Saving and
// restoring every value at every suspension would take time in proportion to their product.
constexpr size_t kMaxSuspensionsToCross = 16;

constexpr StringLiteral kSlotMetadata = "heddle.slot";

/// The block in which the use needs its value: for a phi, the incoming block.
BasicBlock* block_of(const Use& use) {
  const auto* phi = dyn_cast<PHINode>(use.getUser());
  return phi != nullptr ? phi->getIncomingBlock(use) : cast<Instruction>(use.getUser())->getParent();
}

/// The indices of the suspensions that `value` is live across. The search stops after kMaxSuspensionsToCross + 1.
SmallVector<unsigned> live_across(Instruction& value, const DenseMap<BasicBlock*, unsigned>& resumes) {
  SmallSetVector<BasicBlock*, 16> live_in;
  const auto reach = [&](BasicBlock* block) {
    if (block != value.getParent()) live_in.insert(block);
  };
  for (const Use& use : value.uses()) reach(block_of(use));
  SmallVector<unsigned> suspensions;
  for (size_t next = 0; next < live_in.size() && suspensions.size() <= kMaxSuspensionsToCross; ++next) {
    if (const auto resume = resumes.find(live_in[next]); resume != resumes.end()) suspensions.push_back(resume->second);
    for_each(predecessors(live_in[next]), reach);
  }
  return suspensions;
}

/// Rematerialises cheap values: those that depend only on the kernel's arguments and on the chunk's position.
class Recomputer {
 public:
  static bool is_cheap(Value* value) { return cost(value, 0) <= kMaxRecomputeCost; }

  Value* recompute(Value* value, IRBuilderBase& builder) {
    auto* instruction = dyn_cast<Instruction>(value);
    if (instruction == nullptr) return value;
    const auto key = std::pair(builder.GetInsertBlock(), value);
    if (Value* known = copies_.lookup(key)) return known;
    Instruction* copy = instruction->clone();
    for (Use& operand : copy->operands()) operand.set(recompute(operand, builder));
    return copies_[key] = builder.Insert(copy);
  }

 private:
  static unsigned cost(Value* value, unsigned spent) {
    const auto* instruction = dyn_cast<Instruction>(value);
    if (instruction == nullptr) return spent;
    const auto* load = dyn_cast<LoadInst>(instruction);
    const bool reads_argument = load != nullptr && isa<Constant>(load->getPointerOperand()) &&
                                load->getPointerOperand()->stripInBoundsConstantOffsets()->getName() == kArguments;
    // A second freeze could give another value, and a division is slow.
    const bool repeats = is_pure(*instruction) && !isa<FreezeInst>(instruction) && !instruction->isIntDivRem();
    if (!reads_argument && !repeats) return kMaxRecomputeCost + 1;
    spent += instruction->getType()->isVectorTy() && !isa<InsertElementInst>(instruction) ? kVectorCost : 1;
    for (Value* operand : instruction->operands()) {
      if (spent <= kMaxRecomputeCost) spent = cost(operand, spent);
    }
    return spent;
  }

  DenseMap<std::pair<BasicBlock*, Value*>, Value*> copies_;
};

/// A value's place in the chunk's frame.
class Slot {
 public:
  Slot(const Instruction& value, Frame& frame)
      : type_(value.getType()),
        alignment_(std::min(value.getDataLayout().getABITypeAlign(type_), Align(64))),
        offset_(frame.reserve(value.getDataLayout().getTypeStoreSize(type_), alignment_)) {}

  Value* load(IRBuilderBase& builder) const {
    return mark(builder.CreateAlignedLoad(type_, address(builder), alignment_), builder);
  }
  void store(Value* value, IRBuilderBase& builder) const {
    mark(builder.CreateAlignedStore(value, address(builder), alignment_), builder);
  }

 private:
  Value* address(IRBuilderBase& builder) const {
    return builder.CreatePtrAdd(call_position(builder, kFrame, builder.getPtrTy()), builder.getInt64(offset_));
  }

  /// Tags the access with its slot, for remove_unchanged_saves.
  Instruction* mark(Instruction* access, IRBuilderBase& builder) const {
    access->setMetadata(kSlotMetadata,
                        MDNode::get(type_->getContext(), ConstantAsMetadata::get(builder.getInt64(offset_))));
    return access;
  }

  Type* type_;
  Align alignment_;
  uint64_t offset_;
};

/// Gives each block that uses `value` its own copy: recomputed if that is cheap, and otherwise loaded from a slot that
/// is written once.
void fetch_where_used(Instruction& value, Frame& frame) {
  std::optional<Slot> slot;
  IRBuilder<> builder(value.getContext());
  if (!Recomputer::is_cheap(&value)) {
    builder.SetInsertPoint(*value.getInsertionPointAfterDef());
    slot.emplace(value, frame).store(&value, builder);
  }
  DenseMap<BasicBlock*, Value*> fetched{{value.getParent(), &value}};
  for (Use& use : make_early_inc_range(value.uses())) {
    Value*& own = fetched[block_of(use)];
    if (own == nullptr) {
      builder.SetInsertPoint(block_of(use)->getFirstInsertionPt());
      own = slot ? slot->load(builder) : Recomputer().recompute(&value, builder);
    }
    if (own != &value) use.set(own);
  }
}

struct Crossing {
  Instruction* value;
  SmallVector<unsigned> suspensions;
  SmallVector<Value*> recomputed;  // The value after each of those suspensions. Empty if the value is saved instead.
};

void carry_across(const Crossing& crossing, ArrayRef<Suspension> suspensions, Frame& frame) {
  Type* type = crossing.value->getType();
  AllocaInst* variable = DemoteRegToStack(*crossing.value);
  if (!crossing.recomputed.empty()) {
    for (auto [index, value] : zip(crossing.suspensions, crossing.recomputed)) {
      IRBuilder<>(suspensions[index].resume->getTerminator()).CreateStore(value, variable);
    }
    return;
  }
  const Slot slot(*crossing.value, frame);
  IRBuilder<> builder(type->getContext());
  for (const unsigned index : crossing.suspensions) {
    builder.SetInsertPoint(suspensions[index].call);
    slot.store(builder.CreateLoad(type, variable), builder);
    builder.SetInsertPoint(suspensions[index].resume->getTerminator());
    builder.CreateStore(slot.load(builder), variable);
  }
}

}  // namespace

std::vector<Suspension> isolate_suspensions(Function& chunk, AllocaInst* votes, Frame& frame) {
  std::vector<Suspension> suspensions;
  DenseMap<BasicBlock*, unsigned> resumes;
  for (CallInst* call : instructions_of<CallInst>(chunk)) {
    const StringRef name = callee_name(*call);
    if (!is_barrier(name) && name != kYield && name != kGiveWay) continue;
    // `resume` gets a block to itself, which will hold only the code that restores values.
    BasicBlock* resume = call->getParent()->splitBasicBlock(call->getNextNode(), "resume");
    Instruction* first = &resume->front();
    resume->splitBasicBlock(first, "resumed");
    if (!call->use_empty()) call->replaceAllUsesWith(IRBuilder<>(first).CreateLoad(call->getType(), votes));
    resumes[resume] = suspensions.size();
    suspensions.push_back({call, resume});
  }
  if (suspensions.empty()) return {};

  std::vector<Crossing> crossings;
  for (Instruction* value : instructions_of(chunk)) {
    if (isa<AllocaInst>(value)) continue;
    const SmallVector<unsigned> crossed = live_across(*value, resumes);
    if (crossed.size() > kMaxSuspensionsToCross) {
      fetch_where_used(*value, frame);
    } else if (!crossed.empty()) {
      crossings.push_back({value, crossed});
    }
  }
  Recomputer recomputer;
  for (Crossing& crossing : crossings) {
    if (!Recomputer::is_cheap(crossing.value)) continue;
    for (const unsigned index : crossing.suspensions) {
      IRBuilder<> builder(suspensions[index].resume->getTerminator());
      crossing.recomputed.push_back(recomputer.recompute(crossing.value, builder));
    }
  }
  for (const Crossing& crossing : crossings) carry_across(crossing, suspensions, frame);
  return suspensions;
}

void remove_unchanged_saves(Function& function) {
  for (StoreInst* save : instructions_of<StoreInst>(function)) {
    const MDNode* slot = save->getMetadata(kSlotMetadata);
    const auto* restored = dyn_cast<LoadInst>(save->getValueOperand());
    if (slot != nullptr && restored != nullptr && restored->getMetadata(kSlotMetadata) == slot) save->eraseFromParent();
  }
}

}  // namespace heddle::compiler::cpu
