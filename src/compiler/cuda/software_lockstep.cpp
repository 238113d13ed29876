#include "compiler/cuda/software_lockstep.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

#include "abi/cuda_kernel.h"
#include "compiler/analysis/call_graph.h"
#include "compiler/analysis/progress.h"
#include "compiler/analysis/sites.h"
#include "compiler/ir/bitcode.h"
#include "compiler/ir/execution.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"
#include "compiler/link/device_library.h"
#include "compiler/transforms/control_flow.h"

namespace heddle::compiler::cuda {
using namespace llvm;

namespace {

constexpr StringLiteral kMeet = "__heddle_meet";

/// `goto` can make such an irreducible loop, which the analyses would not see as a loop.
bool has_loop_with_two_entries(Function& function) {
  ReversePostOrderTraversal<const Function*> order(&function);
  return containsIrreducibleCFG<const BasicBlock*>(order, LoopInfo(DominatorTree(function)));
}

bool could_hang(Module& module) {
  return any_of(make_second_range(Progress(module).waiting_loops()), [](const WaitingLoop& loop) {
    return loop.overtaking != Overtaking::never && (loop.holds_back_at_meeting || !loop.polls_visibly);
  });
}

Value* meet(IRBuilderBase& builder, uint32_t site, Value* awaited = nullptr, Value* spins = nullptr,
            Value* rivals = nullptr) {
  const auto or_zero = [&](Value* value) { return value != nullptr ? value : builder.getInt32(0); };
  CallInst* call = call_service(builder, kMeet, builder.getInt32Ty(),
                                {builder.getInt32(site), or_zero(awaited), or_zero(spins), or_zero(rivals)});
  call->setConvergent();
  return call;
}

void lower(const Site& site) {
  Instruction& instruction = *site.instruction;
  IRBuilder<> builder(&instruction);
  const StringRef name = callee_name(instruction);
  if (!is_warp_operation(name)) {
    meet(builder, site.number);
    if (name == kOrderLanes) instruction.eraseFromParent();
    return;
  }
  Value* mask = builder.CreateTrunc(instruction.getOperand(0), builder.getInt32Ty());
  Value* named = builder.CreateSelect(builder.CreateIsNull(mask), builder.getInt32(-1), mask);
  Value* together = meet(builder, site.number, asks_for_active_lanes(instruction) ? nullptr : named);
  instruction.setOperand(0, builder.CreateZExt(builder.CreateAnd(named, together), builder.getInt64Ty()));
}

/// Adds the meetings of a waiting loop, and counts its spins. One `counter` serves all of a function's loops. Once it
/// has reached kSpinsBeforeOvertaking it stays there, so later waits are overtaken at once. Otherwise lanes that take
/// turns would spin that long at every turn.
void lower_waiting_loop(const Site& site, AllocaInst*& counter) {
  IRBuilder<> builder(&*site.preheader->getParent()->getEntryBlock().getFirstInsertionPt());
  Type* word = builder.getInt32Ty();
  if (counter == nullptr) {
    counter = builder.CreateAlloca(word);
    builder.CreateStore(builder.getInt32(0), counter);
  }
  builder.SetInsertPoint(site.preheader->getTerminator());
  Value* patience = builder.getInt32(heddle::cuda::kSpinsBeforeOvertaking);
  Value* has_run_out = builder.CreateICmpUGE(builder.CreateLoad(word, counter), patience);
  builder.CreateStore(builder.CreateSelect(has_run_out, patience, builder.getInt32(0)), counter);
  Value* rivals = site.is_lock ? meet(builder, site.entry_number) : nullptr;

  builder.SetInsertPoint(site.instruction);
  Value* spins =
      builder.CreateBinaryIntrinsic(Intrinsic::uadd_sat, builder.CreateLoad(word, counter), builder.getInt32(1));
  builder.CreateStore(spins, counter);
  meet(builder, site.number, nullptr, spins, rivals);
}

}  // namespace

void schedule_lanes_in_software(Function& kernel, LlvmPasses& passes) {
  Module& module = *kernel.getParent();
  if (execution_model(kernel) != ExecutionModel::lockstep) return;
  const std::vector<Function*> functions = callees_first(kernel);
  for (Function* function : functions) {
    if (has_loop_with_two_entries(*function)) normalize_control_flow(*function, passes);
  }
  if (!could_hang(module)) return;
  for (Function* function : functions) normalize_control_flow(*function, passes);
  DenseMap<Function*, AllocaInst*> counters;
  for (const Site& site : find_sites(kernel)) {
    if (site.preheader != nullptr) {
      lower_waiting_loop(site, counters[site.preheader->getParent()]);
    } else {
      lower(site);
    }
  }
  for (CallInst* call : instructions_of<CallInst>(module)) {
    IRBuilder<> builder(call);
    if (is_barrier(callee_name(*call))) meet(builder, kBarrierSite);
  }
  for (Function* function : functions) {
    function->setConvergent();
    if (!is_primitive(function->getName())) function->removeFnAttr(Attribute::Memory);
  }

  link_into(module, open_device_library(Target::cuda, module.getContext()), /*only_needed=*/true);
  Function* scheduler = module.getFunction(kMeet);
  scheduler->setLinkage(GlobalValue::InternalLinkage);
  scheduler->addFnAttr(Attribute::NoInline);
  set_execution_model(kernel, ExecutionModel::independent);
}

}  // namespace heddle::compiler::cuda
