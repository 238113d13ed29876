#include "compiler/input/sycl/work_group_scope.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "compiler/input/sycl/traits.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"
#include "support/error.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

// How many levels of calls to inline. The limit stops a recursion.
constexpr int kMostLevels = 64;

bool runs_work_items(const Function* function) {
  return function != nullptr && function->hasFnAttribute(kSyclWorkItems);
}

bool is_block_size(StringRef name) { return name.starts_with(kBlockSize); }

/// The functions that depend on the block's other threads: they reach a parallel_for_work_item, a barrier or the
/// block's size.
SetVector<Function*> collective_functions(Module& module) {
  SetVector<Function*> found;
  for (Function& function : module) {
    if (runs_work_items(&function) || is_barrier(function.getName()) || is_block_size(function.getName()))
      found.insert(&function);
  }
  for (size_t next = 0; next < found.size(); ++next) {
    for (User* user : found[next]->users()) {
      if (auto* call = dyn_cast<CallInst>(user)) found.insert(call->getFunction());
    }
  }
  return found;
}

void inline_collectives(Function& scope) {
  const SetVector<Function*> collective = collective_functions(*scope.getParent());
  for (int level = 0; level < kMostLevels; ++level) {
    bool has_changed = false;
    for (CallInst* call : instructions_of<CallInst>(scope)) {
      Function* callee = call->getCalledFunction();
      if (!collective.contains(callee) || callee->isDeclaration() || runs_work_items(callee)) continue;
      InlineFunctionInfo unused;
      has_changed |= InlineFunction(*call, unused).isSuccess();
    }
    if (!has_changed) return;
  }
  fail(Status::compile_failed, "error: a recursive function cannot call parallel_for_work_item");
}

/// Makes the code at work-group scope see a block of one thread.
void hide_other_threads(Function& scope) {
  for (CallInst* call : instructions_of<CallInst>(scope)) {
    const StringRef name = callee_name(*call);
    IRBuilder<> builder(call);
    if (is_block_size(name)) {
      replace(call, builder.getInt32(1));
    } else if (name == kBarrierCount) {
      replace(call, builder.CreateZExt(builder.CreateIsNotNull(call->getArgOperand(0)), call->getType()));
    } else if (name == kBarrier || call->isLifetimeStartOrEnd()) {
      call->eraseFromParent();
    }
  }
}

Constant* shared_variable(Module& module, Type* type, Align alignment) {
  auto* variable = new GlobalVariable(module, type, false, GlobalValue::InternalLinkage, UndefValue::get(type),
                                      "work_group_scope", nullptr, GlobalValue::NotThreadLocal, kSharedAddressSpace);
  variable->setAlignment(alignment);
  return ConstantExpr::getAddrSpaceCast(variable, PointerType::getUnqual(module.getContext()));
}

/// Moves the scope's address-taken locals to shared memory. Work-items cannot reach the others, which become registers.
void share_variables(Function& scope) {
  std::vector<AllocaInst*> scalars = instructions_of<AllocaInst>(scope);
  erase_if(scalars, [](AllocaInst* local) { return !local->isStaticAlloca() || !isAllocaPromotable(local); });
  DominatorTree dominators(scope);
  PromoteMemToReg(scalars, dominators);
  for (AllocaInst* local : instructions_of<AllocaInst>(scope)) {
    require(local->isStaticAlloca(), Status::compile_failed,
            "error: a variable of work-group scope must have a fixed size");
    Type* bytes = ArrayType::get(Type::getInt8Ty(scope.getContext()), *local->getAllocationSize(scope.getDataLayout()));
    replace(local, shared_variable(*scope.getParent(), bytes, local->getAlign()));
  }
}

/// The first thread resumes through a switch at the top, so each value that is live across a pause must go through
/// memory.
void spill_registers(Function& scope) {
  DominatorTree dominators(scope);
  for (Instruction* value : instructions_of(scope)) {
    if (any_of(value->uses(), [&](const Use& use) { return !dominators.dominates(value, use); }))
      DemoteRegToStack(*value);
  }
}

/// Builds this loop, in which a stop is a call of parallel_for_work_item:
///
///     for (stop = 0;; barrier) {
///       if (is_first) { resume after `stop`, run to the next stop, and share its number and its closure }
///       barrier;
///       if (the first thread reached the end) return;
///       run that stop's work-items;
///     }
void take_turns(Function& scope) {
  Module& module = *scope.getParent();
  IRBuilder<> builder(module.getContext());
  const auto new_block = [&](const char* name) { return BasicBlock::Create(module.getContext(), name, &scope); };
  const auto primitive = [&](StringRef name, Type* result) {
    CallInst* call = builder.CreateCall(module.getOrInsertFunction(name, result));
    call->setConvergent();
    return call;
  };
  std::vector<CallInst*> stops = instructions_of<CallInst>(scope);
  erase_if(stops, [](CallInst* call) { return !runs_work_items(call->getCalledFunction()); });
  const std::vector<ReturnInst*> returns = instructions_of<ReturnInst>(scope);
  Constant* shared_stop = shared_variable(module, builder.getInt32Ty(), Align(4));
  Constant* shared_closure = shared_variable(module, builder.getPtrTy(), Align(8));

  BasicBlock* entry = &scope.getEntryBlock();
  BasicBlock* start = entry->splitBasicBlock(entry->begin(), "start");
  BasicBlock* turn = new_block("turn");
  BasicBlock* resume = new_block("resume");
  BasicBlock* meet = new_block("meet");
  BasicBlock* done = new_block("done");
  BasicBlock* end = new_block("end");
  entry->getTerminator()->setSuccessor(0, turn);
  builder.SetInsertPoint(end);
  builder.CreateRetVoid();

  builder.SetInsertPoint(turn);
  PHINode* last_stop = builder.CreatePHI(builder.getInt32Ty(), 2);
  Value* place = builder.getInt32(0);
  for (unsigned axis = 0; axis < 3; ++axis)
    place = builder.CreateOr(place, primitive(along(kThreadId, axis), builder.getInt32Ty()));
  builder.CreateCondBr(builder.CreateIsNull(place), resume, meet);
  builder.SetInsertPoint(resume);
  SwitchInst* continuations = builder.CreateSwitch(last_stop, start);
  builder.SetInsertPoint(meet);
  primitive(kBarrier, builder.getVoidTy());
  Value* stop = builder.CreateLoad(builder.getInt32Ty(), shared_stop);
  SwitchInst* work = builder.CreateSwitch(stop, end);
  builder.SetInsertPoint(done);
  primitive(kBarrier, builder.getVoidTy());
  builder.CreateBr(turn);
  last_stop->addIncoming(builder.getInt32(0), entry);
  last_stop->addIncoming(stop, done);

  for (ReturnInst* exit : returns) {
    builder.SetInsertPoint(exit);
    builder.CreateStore(builder.getInt32(0), shared_stop);
    builder.CreateBr(meet);
    exit->eraseFromParent();
  }
  for (const auto& [index, call] : enumerate(stops)) {
    ConstantInt* number = builder.getInt32(index + 1);
    BasicBlock* before = call->getParent();
    continuations->addCase(number, before->splitBasicBlock(call->getNextNode()));
    before->getTerminator()->setSuccessor(0, meet);
    Value* closure = call->getArgOperand(0);
    builder.SetInsertPoint(call);
    builder.CreateStore(number, shared_stop);
    if (!isa<Constant>(closure)) builder.CreateStore(closure, shared_closure);

    BasicBlock* items = new_block("work_items");
    work->addCase(number, items);
    builder.SetInsertPoint(items);
    if (!isa<Constant>(closure)) call->setArgOperand(0, builder.CreateLoad(builder.getPtrTy(), shared_closure));
    call->moveBefore(builder.CreateBr(done)->getIterator());
  }
  spill_registers(scope);
}

}  // namespace

void lower_work_group_scope(Module& module) {
  for (Function& function : module) {
    if (!function.hasFnAttribute(kSyclWorkGroupScope)) continue;
    inline_collectives(function);
    removeUnreachableBlocks(function);
    hide_other_threads(function);
    share_variables(function);
    take_turns(function);
  }
}

}  // namespace heddle::compiler
