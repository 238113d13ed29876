#include "compiler/cuda/warp_exchanges.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicsNVPTX.h>

#include "compiler/common/exchanges.h"
#include "compiler/common/ir.h"
#include "compiler/common/lockstep.h"

namespace heddle::compiler::cuda {
using namespace llvm;
namespace {

bool has_waiting_lanes(Function& function) {
  if (function.isDeclaration()) return false;
  const LoopInfo loops{DominatorTree(function)};
  return any_of(loops.getLoopsInPreorder(), [](const Loop* loop) { return may_wait_for_lane(*loop); });
}

}  // namespace

void order_warp_exchanges(Module& module) {
  if (any_of(module, has_waiting_lanes)) return;
  for (Function& function : module) {
    const DenseSet<const Instruction*> later_sides = find_missing_warp_barriers(function);
    for (Instruction* access : instructions_of(function)) {
      if (!later_sides.contains(access)) continue;
      IRBuilder<> builder(access);
      builder.CreateIntrinsic(Intrinsic::nvvm_bar_warp_sync, {builder.getInt32(0)});  // The mask comes later.
      function.setConvergent();
    }
  }
}

}  // namespace heddle::compiler::cuda
