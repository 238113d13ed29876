#include "compiler/transforms/control_flow.h"

#include <llvm/IR/Constants.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

#include "compiler/ir/helpers.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

constexpr size_t kMaxCopiedDeadEnd = 16;

// Replaces an `unreachable`, as after a failed assert, by a branch to the other side of the test that led there, or
// failing that by a return. It never runs. As an exit from the kernel, it would make all that follows look divergent.
void close_dead_end(UnreachableInst* end) {
  BasicBlock* block = end->getParent();
  BasicBlock* from = block->getSinglePredecessor();
  const auto* branch = from != nullptr ? dyn_cast<BranchInst>(from->getTerminator()) : nullptr;
  Type* result = block->getParent()->getReturnType();
  if (branch != nullptr && branch->isConditional()) {
    BasicBlock* other = branch->getSuccessor(branch->getSuccessor(0) == block ? 1 : 0);
    BranchInst::Create(SplitBlockPredecessors(other, from, ".survived"), block);
  } else {
    ReturnInst::Create(block->getContext(), result->isVoidTy() ? nullptr : PoisonValue::get(result), block);
  }
  end->eraseFromParent();
}

// Several failed checks may share one dead-end block. Each needs its own copy, to rejoin where it branched off.
void unshare_dead_end(BasicBlock* block) {
  while (block->size() <= kMaxCopiedDeadEnd && block->hasNPredecessorsOrMore(2)) {
    BasicBlock* from = *pred_begin(block);
    ValueToValueMapTy copies;
    BasicBlock* copy = CloneBasicBlock(block, copies, "", block->getParent());
    for (PHINode& phi : block->phis()) {
      cast<Instruction>(copies[&phi])->eraseFromParent();
      copies[&phi] = phi.removeIncomingValue(from, /*DeletePHIIfEmpty=*/false);
    }
    remapInstructionsInBlocks({copy}, copies);
    from->getTerminator()->replaceSuccessorWith(block, copy);
  }
}

}  // namespace

void normalize_control_flow(Function& function, LlvmPasses& passes) {
  passes.run(function, "lower-switch,unreachableblockelim");
  for (BasicBlock& block : function) ConstantFoldTerminator(&block);
  passes.run(function, "unreachableblockelim");
  for (UnreachableInst* end : instructions_of<UnreachableInst>(function)) unshare_dead_end(end->getParent());
  for (UnreachableInst* end : instructions_of<UnreachableInst>(function)) close_dead_end(end);
  passes.run(function, "mergereturn,fix-irreducible,loop-simplify,lcssa");
}

}  // namespace heddle::compiler
