#include "compiler/cpu/common/long_functions.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

#include "compiler/ir/helpers.h"
#include "compiler/transforms/partition.h"

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

// In instructions. A function or a loop up to the first size stays whole.
constexpr unsigned kMaxWholeSize = 4000;
constexpr unsigned kPartSize = 1000;

// Reloads are hoisted out of loops up to this size. A longer loop has no registers to spare for invariant values.
constexpr unsigned kMaxShortLoop = 200;

uint64_t bytes_of(const AllocaInst& local) { return local.getAllocationSize(local.getDataLayout())->getFixedValue(); }

bool should_split(Function& function) {
  return !function.hasOptNone() && function.getInstructionCount() > kMaxWholeSize &&
         all_of(instructions_of<AllocaInst>(function), [](const AllocaInst* local) { return local->isStaticAlloca(); });
}

bool is_short(const Loop& loop) {
  unsigned size = 0;
  return all_of(loop.blocks(), [&](const BasicBlock* block) { return (size += block->size()) <= kMaxShortLoop; });
}

/// Two functions cannot share a DISubprogram, so each part gets a copy. The part keeps its line numbers, but not its
/// variables.
void copy_debug_information(Function& part, const DISubprogram& whole) {
  DISubprogram* own = MDNode::replaceWithDistinct(whole.clone());
  own->replaceRetainedNodes(MDNode::get(part.getContext(), {}));
  part.setSubprogram(own);
  DenseMap<const MDNode*, MDNode*> scopes;
  for (Instruction& instruction : instructions(part)) {
    instruction.dropDbgRecords();
    instruction.setMetadata(LLVMContext::MD_loop, nullptr);
    const DebugLoc place = instruction.getDebugLoc();
    instruction.setDebugLoc(place ? DebugLoc::replaceInlinedAtSubprogram(place, *own, part.getContext(), scopes)
                                  : DebugLoc(DILocation::get(part.getContext(), 0, 0, own)));
  }
}

class FunctionSplitter {
 public:
  explicit FunctionSplitter(Function& whole) : whole_(whole), builder_(whole.getContext()) {}

  /// Returns the size of the frame.
  uint64_t run() {
    for (LifetimeIntrinsic* marker : instructions_of<LifetimeIntrinsic>(whole_)) marker->eraseFromParent();
    const std::vector<AllocaInst*> locals = instructions_of<AllocaInst>(whole_);
    const std::vector<Part> groups = partition_blocks(whole_, kPartSize, kMaxWholeSize);
    SmallVector<Function*> parts;
    for (const Part& blocks : groups) parts.push_back(make_part(blocks));

    builder_.SetInsertPoint(BasicBlock::Create(whole_.getContext(), "", &whole_));
    frame_ = builder_.CreateAlloca(builder_.getInt8Ty());
    build_call(*parts.front(), add_entrance(*groups.front().front()).number);
    for (const Part& blocks : groups) for_each(blocks, [&](BasicBlock* block) { redirect_edges_to(*block); });

    for (Function* part : parts) reload_operands(*part);
    for (const auto& [value, slot] : slots_) save(*value, slot);
    for (AllocaInst* local : locals) local->eraseFromParent();
    frame_->setAllocatedType(ArrayType::get(builder_.getInt8Ty(), frame_bytes_));

    if (DISubprogram* subprogram = whole_.getSubprogram()) {
      for (Function* part : parts) copy_debug_information(*part, *subprogram);
      for (Instruction& own : whole_.front()) own.setDebugLoc(DILocation::get(whole_.getContext(), 0, 0, subprogram));
    }
    return frame_bytes_;
  }

 private:
  struct Slot {
    uint64_t offset;
    Align alignment;
  };

  struct Entrance {
    BasicBlock* block;
    unsigned number;
  };

  Slot reserve(uint64_t bytes, Align alignment) {
    frame_->setAlignment(std::max(frame_->getAlign(), alignment));
    const uint64_t offset = alignTo(frame_bytes_, alignment);
    frame_bytes_ = offset + bytes;
    return {offset, alignment};
  }

  /// Reserves frame space for an alloca's own memory, or for a copy of any other value.
  Slot reserve_for(const Value& value) {
    if (const auto* local = dyn_cast<AllocaInst>(&value)) return reserve(bytes_of(*local), local->getAlign());
    const DataLayout& layout = whole_.getDataLayout();
    return reserve(layout.getTypeAllocSize(value.getType()),
                   std::min(layout.getABITypeAlign(value.getType()), Align(64)));
  }

  Value* frame() {
    Function* here = builder_.GetInsertBlock()->getParent();
    return here == &whole_ ? static_cast<Value*>(frame_) : here->getArg(0);
  }
  Value* address(Slot slot) { return builder_.CreateInBoundsPtrAdd(frame(), builder_.getInt64(slot.offset)); }
  Value* load(Type* type, Slot slot) { return builder_.CreateAlignedLoad(type, address(slot), slot.alignment); }
  // The store is volatile, or instruction selection would try to merge it with every other store in its block.
  void store(Value* value, Slot slot) {
    builder_.CreateAlignedStore(value, address(slot), slot.alignment, /*isVolatile=*/true);
  }

  /// Moves `blocks` into a new function. That starts with a switch on the entrance, to which add_entrance adds the
  /// cases.
  Function* make_part(const Part& blocks) {
    LLVMContext& context = whole_.getContext();
    auto* type = FunctionType::get(whole_.getReturnType(), {builder_.getPtrTy(), builder_.getInt32Ty()}, false);
    Function* part =
        Function::Create(type, GlobalValue::InternalLinkage, whole_.getName() + ".part", whole_.getParent());
    for (const Attribute attribute : whole_.getAttributes().getFnAttrs()) {
      if (!attribute.isStringAttribute() || !attribute.getKindAsString().starts_with("heddle"))
        part->addFnAttr(attribute);
    }
    part->removeFnAttr(Attribute::Memory);
    builder_.SetInsertPoint(BasicBlock::Create(context, "enter", part));
    BasicBlock* never = BasicBlock::Create(context, "never", part);
    builder_.CreateSwitch(part->getArg(1), never);
    IRBuilder<>(never).CreateUnreachable();
    for (BasicBlock* block : blocks) part->splice(part->end(), &whole_, block->getIterator());
    return part;
  }

  Entrance add_entrance(BasicBlock& target) {
    auto* choice = cast<SwitchInst>(target.getParent()->front().getTerminator());
    const Entrance entrance{BasicBlock::Create(target.getContext(), "entrance", target.getParent(), &target),
                            choice->getNumCases()};
    BranchInst::Create(&target, entrance.block);
    choice->addCase(builder_.getInt32(entrance.number), entrance.block);
    return entrance;
  }

  CallInst* build_call(Function& part, unsigned entrance) {
    CallInst* call = builder_.CreateCall(&part, {frame(), builder_.getInt32(entrance)});
    builder_.CreateRet(call->getType()->isVoidTy() ? nullptr : call);
    return call;
  }

  /// Turns the branches to `target` from other parts into tail calls, which pass the phis' values in the frame.
  void redirect_edges_to(BasicBlock& target) {
    const auto is_foreign = [&](const BasicBlock* block) { return block->getParent() != target.getParent(); };
    if (none_of(predecessors(&target), is_foreign)) return;
    const Entrance entrance = add_entrance(target);
    DenseMap<const BasicBlock*, CallInst*> jumps;
    for (Use& edge : make_early_inc_range(target.uses())) {
      BasicBlock* from = cast<Instruction>(edge.getUser())->getParent();
      if (!is_foreign(from)) continue;
      CallInst*& jump = jumps[from];
      if (jump == nullptr) {
        builder_.SetInsertPoint(BasicBlock::Create(target.getContext(), "leave", from->getParent()));
        jump = build_call(*target.getParent(), entrance.number);
        jump->setTailCallKind(CallInst::TCK_MustTail);
      }
      edge.set(jump->getParent());
    }
    for (PHINode& phi : target.phis()) {
      const Slot slot = reserve_for(phi);
      for (auto [value, from] : zip(phi.incoming_values(), phi.blocks())) {
        if (!is_foreign(from)) continue;
        builder_.SetInsertPoint(jumps[from]);
        store(value, slot);
      }
      phi.removeIncomingValueIf([&](unsigned index) { return is_foreign(phi.getIncomingBlock(index)); }, false);
      builder_.SetInsertPoint(entrance.block->getTerminator());
      phi.addIncoming(load(phi.getType(), slot), entrance.block);
    }
  }

  /// Loads from the frame each operand that may have been computed before the part was entered.
  void reload_operands(Function& part) {
    const DominatorTree dominators(part);
    const LoopInfo loops(dominators);
    const auto is_at_hand = [&](const Use& use) {
      if (const auto* argument = dyn_cast<Argument>(use)) return argument->getParent() == &part;
      const auto* definition = dyn_cast<Instruction>(use);
      return definition == nullptr || (!isa<AllocaInst>(definition) && definition->getFunction() == &part &&
                                       dominators.dominates(definition, use));
    };
    // A value is reloaded once for each block, and once more at the block's end: uses by phis and hoisted reloads go
    // there, and are not visited in order.
    DenseMap<std::tuple<Value*, BasicBlock*, unsigned>, Value*> reloads;
    for (Instruction* user : instructions_of(part)) {
      for (Use& use : user->operands()) {
        if (is_at_hand(use)) continue;
        Instruction* place = place_to_reload(use, loops);
        Value*& known = reloads[{use.get(), place->getParent(), place->isTerminator()}];
        if (known == nullptr) known = reload(*use, place);
        use.set(known);
      }
    }
  }

  /// Just before the use, or before the enclosing short loops that do not define the value.
  static Instruction* place_to_reload(const Use& use, const LoopInfo& loops) {
    auto* place = cast<Instruction>(use.getUser());
    if (const auto* phi = dyn_cast<PHINode>(place)) place = phi->getIncomingBlock(use)->getTerminator();
    const auto* definition = dyn_cast<Instruction>(use);
    for (const Loop* loop = loops.getLoopFor(place->getParent()); loop != nullptr; loop = loop->getParentLoop()) {
      if (!is_short(*loop) || (definition != nullptr && loop->contains(definition))) break;
      if (BasicBlock* before = loop->getLoopPredecessor()) place = before->getTerminator();
    }
    return place;
  }

  Value* reload(Value& value, Instruction* place) {
    const auto [entry, is_new] = slots_.try_emplace(&value);
    if (is_new) entry->second = reserve_for(value);
    builder_.SetInsertPoint(place);
    return isa<AllocaInst>(value) ? address(entry->second) : load(value.getType(), entry->second);
  }

  void save(Value& value, Slot slot) {
    if (isa<AllocaInst>(value)) return;
    auto* definition = dyn_cast<Instruction>(&value);
    builder_.SetInsertPoint(*(definition != nullptr ? definition : frame_)->getInsertionPointAfterDef());
    store(&value, slot);
  }

  Function& whole_;
  IRBuilder<> builder_;
  AllocaInst* frame_ = nullptr;
  uint64_t frame_bytes_ = 0;
  MapVector<Value*, Slot> slots_;
};

}  // namespace

void split_long_functions(Module& module, CompiledKernel& compiled) {
  for (Function* function : SmallVector<Function*>(make_pointer_range(module))) {
    if (!should_split(*function)) continue;
    for (const AllocaInst* local : instructions_of<AllocaInst>(*function))
      compiled.stack_bytes -= std::min<uint64_t>(compiled.stack_bytes, bytes_of(*local));
    compiled.stack_bytes += FunctionSplitter(*function).run();
  }
}

}  // namespace heddle::compiler::cpu
