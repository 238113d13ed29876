#include "compiler/cpu/vector/schedule/schedule.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "abi/cpu_kernel.h"
#include "compiler/cpu/common/context.h"
#include "compiler/cpu/common/thread_function.h"
#include "compiler/cpu/vector/prepare/yields.h"
#include "compiler/cpu/vector/schedule/suspension.h"
#include "compiler/ir/execution.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"
#include "compiler/transforms/promotion.h"

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

// Regions share code where a barrier is conditional. Each region gets its own copy, unless the function would grow
// beyond this factor times its instructions, plus the slack.
constexpr size_t kMaxGrowthFactor = 3;
constexpr size_t kMaxGrowthSlack = 2000;

// A chunk's state is the number of its next region. Region 0 starts the kernel. The regions after barriers come next,
// and then those after yields.
constexpr uint32_t kFinished = UINT32_MAX;

// Flags that say why chunks yielded in a round. Only a chunk that spins may be waiting for another block.
constexpr uint32_t kSpun = 1;
constexpr uint32_t kGaveWay = 2;

class Scheduler {
 public:
  Scheduler(Function& function, const Layout& layout, const CpuOptions& options, Frame& frame)
      : function_(function), frame_(frame), builder_(function.getContext()) {
    regions_.push_back(&function.getEntryBlock());
    entry_ = BasicBlock::Create(function.getContext(), "block", &function, regions_.front());
    for (AllocaInst* local : instructions_of<AllocaInst>(function)) local->moveBefore(*entry_, entry_->end());
    builder_.SetInsertPoint(entry_);
    chunk_ = new_counter();
    unfinished_ = new_counter();
    yielded_ = new_counter();
    holding_ = new_counter();
    votes_ = new_counter();
    counted_votes_ = new_counter();
    builder_.SetInsertPoint(builder_.CreateBr(regions_.front()));
    cut_regions(isolate_suspensions(function, counted_votes_, frame));
    builder_.SetInsertPoint(entry_->getTerminator());
    chunk_count_ = build_chunk_count(builder_, layout, options);
  }

  void run() {
    if (suspends()) {
      start_all_chunks();
      build_dispatcher();
    }
    const bool is_separate = suspends() && separate_regions();
    for (auto [state, head] : enumerate(regions_)) {
      if (choice_ != nullptr) choice_->addCase(builder_.getInt32(state), head);
    }
    std::vector<std::pair<ReturnInst*, unsigned>> ends;
    df_iterator_default_set<BasicBlock*> seen;
    for (auto [state, head] : enumerate(regions_)) {
      for (BasicBlock* block : depth_first_ext(head, seen)) {
        if (auto* end = dyn_cast<ReturnInst>(block->getTerminator())) ends.emplace_back(end, state);
      }
    }
    for (const auto& [end, state] : ends)
      finish_region(end, is_separate || !suspends() ? std::optional(state) : std::nullopt);
    resolve_places();
    EliminateUnreachableBlocks(function_);
    promote_variables(function_);
    remove_unchanged_saves(function_);
  }

 private:
  bool suspends() const { return regions_.size() > 1; }
  Value* read(AllocaInst* variable) { return builder_.CreateLoad(builder_.getInt32Ty(), variable); }
  void write(AllocaInst* variable, uint32_t value) { builder_.CreateStore(builder_.getInt32(value), variable); }
  Value* state_of(Value* chunk) {
    return builder_.CreateInBoundsGEP(builder_.getInt32Ty(), states_,
                                      builder_.CreateZExt(chunk, builder_.getInt64Ty()));
  }
  BasicBlock* new_block(const char* name) { return BasicBlock::Create(function_.getContext(), name, &function_); }

  AllocaInst* new_counter() {
    AllocaInst* variable = builder_.CreateAlloca(builder_.getInt32Ty());
    write(variable, 0);
    return variable;
  }

  /// Replaces each suspension by a return, and sets `next_state_` before every return to the region that comes next.
  void cut_regions(std::vector<Suspension> suspensions) {
    builder_.SetInsertPoint(entry_->getTerminator());
    next_state_ = new_counter();
    for (ReturnInst* end : instructions_of<ReturnInst>(function_)) {
      builder_.SetInsertPoint(end);
      write(next_state_, kFinished);
    }
    const auto yields = std::partition(suspensions.begin(), suspensions.end(), [](const Suspension& suspension) {
      return is_barrier(callee_name(*suspension.call));
    });
    first_yield_state_ = 1 + (yields - suspensions.begin());
    for (const auto& [call, resume] : suspensions) {
      builder_.SetInsertPoint(call);
      if (!is_barrier(callee_name(*call)))
        builder_.CreateStore(builder_.CreateOr(read(yielded_), callee_name(*call) == kYield ? kSpun : kGaveWay),
                             yielded_);
      if (callee_name(*call) == kBarrierCount)
        builder_.CreateStore(builder_.CreateAdd(read(votes_), call->getArgOperand(0)), votes_);
      write(unfinished_, 1);
      write(next_state_, regions_.size());
      regions_.push_back(resume);
      ReplaceInstWithInst(call->getParent()->getTerminator(), ReturnInst::Create(function_.getContext()));
      call->eraseFromParent();
    }
  }

  void start_all_chunks() {
    const auto* known = dyn_cast<ConstantInt>(chunk_count_);
    Type* type =
        ArrayType::get(builder_.getInt32Ty(), known != nullptr ? known->getZExtValue() : heddle::cpu::kMaxBlockThreads);
    states_ = new AllocaInst(type, 0, "states", entry_->begin());
    builder_.CreateMemSet(states_, builder_.getInt8(0), builder_.CreateMul(chunk_count_, builder_.getInt32(4)),
                          Align(4));
  }

  void build_dispatcher() {
    dispatch_ = new_block("dispatch");
    BasicBlock* round_over = new_block("round_over");
    BasicBlock* next_round = new_block("next_round");
    BasicBlock* choose = new_block("choose");
    BasicBlock* skip = new_block("skip");
    entry_->getTerminator()->setSuccessor(0, choose);

    builder_.SetInsertPoint(dispatch_);
    builder_.CreateCondBr(builder_.CreateICmpEQ(read(chunk_), chunk_count_), round_over, choose);
    builder_.SetInsertPoint(round_over);
    builder_.CreateCondBr(builder_.CreateIsNull(read(unfinished_)), block_done(), next_round);

    builder_.SetInsertPoint(next_round);
    write(chunk_, 0);
    builder_.CreateStore(read(yielded_), holding_);
    Value* holds = builder_.CreateIsNotNull(read(holding_));
    // Chunks that are held at a barrier do not run in this round, but must still count as unfinished.
    builder_.CreateStore(read(holding_), unfinished_);
    write(yielded_, 0);
    builder_.CreateStore(builder_.CreateSelect(holds, read(counted_votes_), read(votes_)), counted_votes_);
    builder_.CreateStore(builder_.CreateSelect(holds, read(votes_), builder_.getInt32(0)), votes_);
    Value* has_spun = builder_.CreateIsNotNull(builder_.CreateAnd(read(holding_), kSpun));
    builder_.SetInsertPoint(SplitBlockAndInsertIfThen(has_spun, builder_.CreateBr(choose), false));
    builder_.CreateCall(function_.getParent()->getOrInsertFunction(kPoll, builder_.getVoidTy()));

    builder_.SetInsertPoint(choose);
    Value* state = builder_.CreateLoad(builder_.getInt32Ty(), state_of(read(chunk_)));
    Value* is_held = builder_.CreateAnd(builder_.CreateIsNotNull(read(holding_)),
                                        builder_.CreateICmpULT(state, builder_.getInt32(first_yield_state_)));
    choice_ = builder_.CreateSwitch(builder_.CreateSelect(is_held, builder_.getInt32(kFinished), state), skip);
    builder_.SetInsertPoint(skip);
    advance();
    builder_.CreateBr(dispatch_);
  }

  BasicBlock* block_done() { return ReturnInst::Create(function_.getContext(), new_block("block_done"))->getParent(); }

  Value* advance() {
    Value* next = builder_.CreateNUWAdd(read(chunk_), builder_.getInt32(1));
    builder_.CreateStore(next, chunk_);
    return next;
  }

  bool separate_regions() {
    const size_t limit = kMaxGrowthFactor * function_.getInstructionCount() + kMaxGrowthSlack;
    size_t total = 0;
    for (BasicBlock* head : regions_) {
      for (const BasicBlock* block : depth_first(head)) total += block->size();
      if (total > limit) return false;
    }
    for (BasicBlock*& head : regions_) head = copy_region(head);
    return true;
  }

  BasicBlock* copy_region(BasicBlock* head) {
    ValueToValueMapTy copies;
    SmallVector<BasicBlock*> blocks;
    for (BasicBlock* block : depth_first(head))
      copies[block] = blocks.emplace_back(CloneBasicBlock(block, copies, "", &function_));
    for (BasicBlock* block : blocks) {
      for (PHINode& phi : block->phis()) {
        phi.removeIncomingValueIf([&](unsigned index) { return copies.count(phi.getIncomingBlock(index)) == 0; },
                                  false);
      }
    }
    remapInstructionsInBlocks(blocks, copies);
    return blocks.front();
  }

  /// Replaces a region's return by the step to the next chunk. `state` is the region's number, or nothing if several
  /// regions share this return.
  void finish_region(ReturnInst* end, std::optional<unsigned> state) {
    builder_.SetInsertPoint(end->getParent());
    end->eraseFromParent();
    if (suspends()) builder_.CreateStore(read(next_state_), state_of(read(chunk_)));
    if (!state) {
      advance();
      builder_.CreateBr(dispatch_);
      return;
    }
    BasicBlock*& latch = latches_[*state];
    if (latch != nullptr) {
      builder_.CreateBr(latch);
      return;
    }
    builder_.CreateBr(latch = new_block("next_chunk"));
    builder_.SetInsertPoint(latch);
    Value* next = advance();
    Value* has_next = builder_.CreateICmpULT(next, chunk_count_);
    if (*state == 0) {
      builder_.CreateCondBr(has_next, regions_.front(), suspends() ? dispatch_ : block_done());
      return;
    }
    BasicBlock* compare = new_block("same_state");
    builder_.CreateCondBr(has_next, compare, dispatch_);
    builder_.SetInsertPoint(compare);
    Value* is_same =
        builder_.CreateICmpEQ(builder_.CreateLoad(builder_.getInt32Ty(), state_of(next)), builder_.getInt32(*state));
    builder_.CreateCondBr(is_same, regions_[*state], dispatch_,
                          MDBuilder(function_.getContext()).createLikelyBranchWeights());
  }

  void resolve_places() {
    Module& module = *function_.getParent();
    for (CallInst* call : calls_to(module, kChunk)) {
      builder_.SetInsertPoint(call);
      replace(call, read(chunk_));
    }
    for (CallInst* call : calls_to(module, kFrame)) {
      builder_.SetInsertPoint(call);
      GlobalVariable* scratch = module.getOrInsertGlobal(kScratch, ArrayType::get(builder_.getInt8Ty(), 0));
      scratch->setAlignment(Align(heddle::cpu::kMemoryAlignment));
      // With no suspensions, each chunk ends before the next starts, so all can use the same frame.
      Value* index = suspends() ? builder_.CreateZExt(read(chunk_), builder_.getInt64Ty()) : builder_.getInt64(0);
      replace(call, builder_.CreatePtrAdd(scratch, builder_.CreateMul(index, builder_.getInt64(frame_.bytes()))));
    }
  }

  Function& function_;
  Frame& frame_;
  IRBuilder<> builder_;
  BasicBlock* entry_;
  std::vector<BasicBlock*> regions_;  // Each region's first block, by state.
  DenseMap<unsigned, BasicBlock*> latches_;
  unsigned first_yield_state_ = 0;
  BasicBlock* dispatch_ = nullptr;
  SwitchInst* choice_ = nullptr;
  Value* chunk_count_;
  AllocaInst* states_ = nullptr;
  AllocaInst* chunk_;
  AllocaInst* next_state_ = nullptr;
  AllocaInst* unfinished_;  // Nonzero if some chunk was suspended in this round.
  AllocaInst* yielded_;     // kSpun and kGaveWay, for the chunks that yielded in this round.
  AllocaInst* holding_;     // The previous round's `yielded_`. If it is nonzero, barriers stay closed.
  AllocaInst* votes_;
  AllocaInst* counted_votes_;
};

}  // namespace

void schedule_chunks(Function& chunk, const Layout& layout, const CpuOptions& options, CompiledKernel& compiled) {
  Frame frame(chunk);
  Scheduler(chunk, layout, options, frame).run();
  compiled.width = layout.width;
  compiled.row_lanes = layout.padding();
  compiled.scratch_bytes_per_thread = divideCeil(frame.bytes(), layout.width);
}

}  // namespace heddle::compiler::cpu
