#include "compiler/transforms/promotion.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>
#include <llvm/Transforms/Utils/SSAUpdater.h>

#include "compiler/ir/helpers.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

// Below this, mem2reg is the quicker, since it renames all variables in one walk.
constexpr size_t kMaxBlocksForOneWalk = 500;

bool has_only_accesses(const AllocaInst* variable) { return all_of(variable->users(), IsaPred<LoadInst, StoreInst>); }

void promote_alone(AllocaInst* variable) {
  const SmallVector<Instruction*> accesses = map_to_vector(variable->users(), CastTo<Instruction>);
  SSAUpdater updater;
  if (!accesses.empty()) LoadAndStorePromoter(accesses, updater).run(accesses);
  variable->eraseFromParent();
}

}  // namespace

void promote_variables(Function& function) {
  const bool is_long = function.size() > kMaxBlocksForOneWalk;
  std::vector<AllocaInst*> together;
  for (AllocaInst* variable : instructions_of<AllocaInst>(function)) {
    if (!isAllocaPromotable(variable)) continue;
    if (is_long && has_only_accesses(variable)) {
      promote_alone(variable);
    } else {
      together.push_back(variable);
    }
  }
  DominatorTree dominators(function);
  PromoteMemToReg(together, dominators);
}

}  // namespace heddle::compiler
