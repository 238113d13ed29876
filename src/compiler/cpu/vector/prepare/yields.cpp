#include "compiler/cpu/vector/prepare/yields.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "compiler/analysis/lockstep.h"

namespace heddle::compiler::cpu {
using namespace llvm;

namespace {

// A compare-and-swap loop usually succeeds sooner, and a wait for another warp wastes little.
constexpr unsigned kSpinsPerYield = 32;

}  // namespace

void insert_yields(Function& thread) {
  std::vector<std::pair<Instruction*, Instruction*>> ends;  // Of each spinning loop's preheader and latch.
  const LoopInfo loops{DominatorTree(thread)};
  for (const Loop* loop : loops.getLoopsInPreorder()) {
    if (may_spin(*loop))
      ends.emplace_back(loop->getLoopPreheader()->getTerminator(), loop->getLoopLatch()->getTerminator());
  }
  std::vector<AllocaInst*> counters;
  for (const auto [preheader_end, latch_end] : ends) {
    IRBuilder<> builder(&thread.getEntryBlock().front());
    AllocaInst* counter = counters.emplace_back(builder.CreateAlloca(builder.getInt32Ty()));
    builder.SetInsertPoint(preheader_end);
    builder.CreateStore(builder.getInt32(0), counter);
    builder.SetInsertPoint(latch_end);
    Value* spins = builder.CreateAdd(builder.CreateLoad(builder.getInt32Ty(), counter), builder.getInt32(1));
    builder.CreateStore(spins, counter);
    builder.SetInsertPoint(SplitBlockAndInsertIfThen(builder.CreateIsNull(builder.CreateAnd(spins, kSpinsPerYield - 1)),
                                                     latch_end, false,
                                                     MDBuilder(thread.getContext()).createUnlikelyBranchWeights()));
    builder.CreateCall(thread.getParent()->getOrInsertFunction(kYield, builder.getVoidTy()))->setConvergent();
  }
  DominatorTree dominators(thread);
  PromoteMemToReg(counters, dominators);
}

}  // namespace heddle::compiler::cpu
