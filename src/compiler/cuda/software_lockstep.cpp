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
#include "compiler/transforms/order_lanes.h"
#include "support/error.h"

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

/// Whether the kernel can tell which lanes share a warp, other than by their numbers.
bool lanes_interact(Module& module) {
  return any_of(instructions_of<CallInst>(module), [](const CallInst* call) {
    const StringRef name = callee_name(*call);
    return is_warp_operation(name) || (name == kOrderLanes && !call->hasFnAttr(kJoinAttribute));
  });
}

CallInst* call_scheduler(IRBuilderBase& builder, StringRef name, Type* result, ArrayRef<Value*> arguments) {
  CallInst* call = call_service(builder, name, result, arguments);
  call->setConvergent();
  return call;
}

/// The scheduler has a version for the GPU's own warps, and one for warps of 64. `mask` is the type of its masks.
bool is_wide(const Type* mask) { return mask->isIntegerTy(64); }

Value* meet(IRBuilderBase& builder, Type* mask, uint32_t site, Value* awaited = nullptr, Value* spins = nullptr,
            Value* rivals = nullptr) {
  const auto or_zero = [](Value* value, Type* type) { return value != nullptr ? value : Constant::getNullValue(type); };
  return call_scheduler(
      builder, is_wide(mask) ? "__heddle_wide_meet" : kMeet, mask,
      {builder.getInt32(site), or_zero(awaited, mask), or_zero(spins, builder.getInt32Ty()), or_zero(rivals, mask)});
}

/// In a warp of 64 the scheduler carries out the operation itself. Returns its result, if it has one.
Value* meet_and_operate(IRBuilderBase& builder, const Site& site, Value* named, Value* awaited) {
  const auto& operation = *cast<CallInst>(site.instruction);
  Value* number = builder.getInt32(site.number);
  if (callee_name(operation) == kShuffle) {
    // A lane that only receives may pass an uninitialised value.
    Value* value = builder.CreateFreeze(operation.getArgOperand(1));
    return call_scheduler(builder, "__heddle_wide_shuffle", operation.getType(),
                          {number, awaited, value, operation.getArgOperand(2)});
  }
  if (callee_name(operation) == kBallot) {
    return builder.CreateAnd(named, call_scheduler(builder, "__heddle_wide_ballot", operation.getType(),
                                                   {number, awaited, operation.getArgOperand(1)}));
  }
  meet(builder, named->getType(), site.number, awaited);
  return nullptr;
}

void lower(const Site& site, Type* mask) {
  Instruction& instruction = *site.instruction;
  IRBuilder<> builder(&instruction);
  const StringRef name = callee_name(instruction);
  if (!is_warp_operation(name)) {
    meet(builder, mask, site.number);
    if (name == kOrderLanes) instruction.eraseFromParent();
    return;
  }
  Value* given = builder.CreateTrunc(instruction.getOperand(0), mask);
  Value* named = builder.CreateSelect(builder.CreateIsNull(given), Constant::getAllOnesValue(mask), given);
  Value* awaited = asks_for_active_lanes(instruction) ? Constant::getNullValue(mask) : named;
  if (is_wide(mask)) return replace(&instruction, meet_and_operate(builder, site, named, awaited));
  Value* together = meet(builder, mask, site.number, awaited);
  instruction.setOperand(0, builder.CreateZExt(builder.CreateAnd(named, together), builder.getInt64Ty()));
}

/// Adds the meetings of a waiting loop, and counts its spins. One `counter` serves all of a function's loops. Once it
/// has reached kSpinsBeforeOvertaking it stays there, so later waits are overtaken at once. Otherwise lanes that take
/// turns would spin that long at every turn.
void lower_waiting_loop(const Site& site, Type* mask, AllocaInst*& counter) {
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
  Value* rivals = site.is_lock ? meet(builder, mask, site.entry_number) : nullptr;

  builder.SetInsertPoint(site.instruction);
  Value* spins =
      builder.CreateBinaryIntrinsic(Intrinsic::uadd_sat, builder.CreateLoad(word, counter), builder.getInt32(1));
  builder.CreateStore(spins, counter);
  meet(builder, mask, site.number, nullptr, spins, rivals);
}

/// Each half of a warp of 64 must learn when the other has no threads left.
void count_threads(Function& kernel) {
  IRBuilder<> builder(&*kernel.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  call_scheduler(builder, "__heddle_wide_start", builder.getVoidTy(), {});
  for (ReturnInst* end : instructions_of<ReturnInst>(kernel)) {
    builder.SetInsertPoint(end);
    call_scheduler(builder, "__heddle_wide_finish", builder.getVoidTy(), {});
  }
}

}  // namespace

void schedule_lanes_in_software(Function& kernel, unsigned warp_size, LlvmPasses& passes) {
  Module& module = *kernel.getParent();
  const bool needs_pairs = warp_size > heddle::cuda::kWarpSize && lanes_interact(module);
  if (execution_model(kernel) != ExecutionModel::lockstep) {
    require(!needs_pairs, Status::not_supported, "error: warps of 64 run on an NVIDIA GPU only in lockstep");
    return;
  }
  Type* mask = Type::getIntNTy(kernel.getContext(), needs_pairs ? warp_size : heddle::cuda::kWarpSize);
  const std::vector<Function*> functions = callees_first(kernel);
  for (Function* function : functions) {
    if (has_loop_with_two_entries(*function)) normalize_control_flow(*function, passes);
  }
  if (!needs_pairs && !could_hang(module)) return;
  for (Function* function : functions) normalize_control_flow(*function, passes);
  DenseMap<Function*, AllocaInst*> counters;
  for (const Site& site : find_sites(kernel)) {
    if (site.preheader != nullptr) {
      lower_waiting_loop(site, mask, counters[site.preheader->getParent()]);
    } else {
      lower(site, mask);
    }
  }
  for (CallInst* call : instructions_of<CallInst>(module)) {
    IRBuilder<> builder(call);
    if (is_barrier(callee_name(*call))) meet(builder, mask, kBarrierSite);
  }
  if (needs_pairs) count_threads(kernel);
  for (Function* function : functions) {
    function->setConvergent();
    if (!is_primitive(function->getName())) function->removeFnAttr(Attribute::Memory);
  }

  link_into(module, open_device_library(Target::cuda, module.getContext()), /*only_needed=*/true);
  for (Function& function : module) {
    if (function.getName() == kMeet) function.addFnAttr(Attribute::NoInline);
    if (function.getName() == kMeet || function.getName().starts_with("__heddle_wide_"))
      function.setLinkage(GlobalValue::InternalLinkage);
  }
  set_execution_model(kernel, ExecutionModel::independent);
}

}  // namespace heddle::compiler::cuda
