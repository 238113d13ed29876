#include "compiler/cpu/vector/prepare/yields.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "compiler/analysis/progress.h"
#include "compiler/ir/execution.h"

namespace heddle::compiler::cpu {
using namespace llvm;

namespace {

// Many loops only look as if they wait, and end before this count. A real wait for another warp wastes few iterations.
constexpr unsigned kSpinsPerYield = 32;
// Falling back changes no result, but the warp then stays slow until the block ends.
constexpr unsigned kSpinsBeforeFallingBack = 1 << 13;
constexpr unsigned kSpinsBeforeFallingBackLate = 1 << 24;

/// Adds a block before `place` that runs once every `period` iterations, and returns its terminator. `period` is a
/// power of two.
Instruction* now_and_then(Value* spins, unsigned period, Instruction* place) {
  IRBuilder<> builder(place);
  return SplitBlockAndInsertIfThen(builder.CreateIsNull(builder.CreateAnd(spins, period - 1)), place, false,
                                   MDBuilder(place->getContext()).createUnlikelyBranchWeights());
}

}  // namespace

void insert_yields(Function& thread) {
  const Progress progress(*thread.getParent());
  const LoopInfo loops{DominatorTree(thread)};
  // Each waiting loop, with its iteration counter and its latch's terminator.
  std::vector<std::tuple<WaitingLoop, PHINode*, Instruction*>> found;
  for (const Loop* loop : loops.getLoopsInPreorder()) {
    const WaitingLoop* waiting = progress.waiting_loop(loop->getHeader());
    if (waiting == nullptr) continue;
    IRBuilder<> builder(&loop->getHeader()->front());
    PHINode* spins = builder.CreatePHI(builder.getInt32Ty(), 2, "spins");
    spins->addIncoming(builder.getInt32(1), loop->getLoopPreheader());
    builder.SetInsertPoint(loop->getLoopLatch()->getTerminator());
    spins->addIncoming(builder.CreateAdd(spins, builder.getInt32(1)), loop->getLoopLatch());
    found.emplace_back(*waiting, spins, loop->getLoopLatch()->getTerminator());
  }
  for (const auto& [waiting, spins, end] : found) {
    IRBuilder<> builder(now_and_then(spins, kSpinsPerYield, end));
    call_marker(builder, waiting.has_barrier ? kPoll : kYield);
    if (waiting.overtaking == Overtaking::never) continue;
    const unsigned patience =
        waiting.overtaking == Overtaking::soon ? kSpinsBeforeFallingBack : kSpinsBeforeFallingBackLate;
    builder.SetInsertPoint(now_and_then(spins, patience, &*builder.GetInsertPoint()));
    call_marker(builder, kFallBack);
  }
}

}  // namespace heddle::compiler::cpu
