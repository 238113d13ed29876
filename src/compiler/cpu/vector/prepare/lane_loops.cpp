#include "compiler/cpu/vector/prepare/lane_loops.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/CodeExtractor.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "compiler/cpu/vector/plan/cost.h"
#include "compiler/cpu/vector/prepare/prefetch.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

constexpr StringLiteral kLaneLoopAttribute = "heddle-lane-loop";
constexpr unsigned kMaxInstructionsToGrow = 3000;
constexpr const char* kVectorizeAlongLoop =
    "simplifycfg,loop(indvars),loop-vectorize,instcombine<no-verify-fixpoint>,simplifycfg";
constexpr uint64_t kPrefetchOffsets[] = {1024, 1088};

/// Builds the value that `value` has in the loop's first iteration. advances_slowly must hold for it.
Value* build_first(Value* value, const Loop& loop, IRBuilderBase& builder) {
  if (loop.isLoopInvariant(value)) return value;
  if (const auto* phi = dyn_cast<PHINode>(value)) return phi->getIncomingValueForBlock(loop.getLoopPredecessor());
  Instruction* first = cast<Instruction>(value)->clone();
  for (Use& operand : first->operands()) operand.set(build_first(operand, loop, builder));
  return builder.Insert(first);
}

// Prefetches for the next lanes, whose ranges usually follow this lane's. The CPU does not get there by itself, since
// each lane's loop ends with a mispredicted branch.
void prefetch_later_stretches(Function& outlined) {
  const LoopInfo loops{DominatorTree(outlined)};
  const Loop& loop = **loops.begin();
  if (!loop.isInnermost()) return;
  IRBuilder<> builder(loop.getLoopPredecessor()->getTerminator());
  for (LoadInst* load : instructions_of<LoadInst>(outlined)) {
    if (!advances_slowly(load->getPointerOperand(), loop)) continue;
    Value* first = build_first(load->getPointerOperand(), loop, builder);
    for (const uint64_t offset : kPrefetchOffsets)
      build_prefetch(builder, builder.CreatePtrAdd(first, builder.getInt64(offset)), CacheLevel::first);
  }
}

/// Copies the loop, and makes the original switch to the copy once no more than `lanes` lanes are active. Returns the
/// copy's blocks.
std::vector<BasicBlock*> copy_for_few_lanes(ArrayRef<BasicBlock*> blocks, unsigned lanes) {
  BasicBlock* header = blocks.front();
  Function& thread = *header->getParent();
  ValueToValueMapTy copies;
  SmallVector<BasicBlock*> copy;
  for (BasicBlock* block : blocks) copies[block] = copy.emplace_back(CloneBasicBlock(block, copies, "", &thread));
  remapInstructionsInBlocks(copy, copies);
  for (auto [block, own] : zip(blocks, copy)) {
    for (BasicBlock* exit : successors(block)) {
      if (copies.count(exit) != 0) continue;
      for (PHINode& phi : exit->phis()) {
        Value* value = phi.getIncomingValueForBlock(block);
        Value* copied = copies.lookup(value);
        phi.addIncoming(copied != nullptr ? copied : value, own);
      }
    }
  }
  BasicBlock* handover = BasicBlock::Create(thread.getContext(), "few_lanes", &thread);
  BranchInst::Create(copy.front(), handover);
  for (auto [phi, own] : zip(header->phis(), copy.front()->phis())) {
    own.removeIncomingValueIf([&](unsigned index) { return !is_contained(copy, own.getIncomingBlock(index)); }, false);
    own.addIncoming(&phi, handover);
  }

  BasicBlock* body = header->splitBasicBlock(header->getFirstNonPHIIt());
  IRBuilder<> builder(header->getTerminator());
  const FunctionCallee ballot = thread.getParent()->getOrInsertFunction(kBallot, builder.getInt64Ty(),
                                                                        builder.getInt64Ty(), builder.getInt32Ty());
  CallInst* active = builder.CreateCall(ballot, {builder.getInt64(0), builder.getInt32(1)});
  active->setConvergent();
  Value* count = builder.CreateUnaryIntrinsic(Intrinsic::ctpop, active);
  builder.CreateCondBr(builder.CreateICmpULE(count, builder.getInt64(lanes)), handover, body);
  header->getTerminator()->eraseFromParent();
  return {copy.begin(), copy.end()};
}

void promote(Function& function, ArrayRef<Value*> variables) {
  DominatorTree dominators(function);
  PromoteMemToReg(map_to_vector(variables, CastTo<AllocaInst>), dominators);
}

/// CodeExtractor passes a function's `count` results through its last parameters, with a store in every iteration. This
/// makes the function return them instead, and adds the caller's variables that held them to `to_promote`.
Function* return_results(Function& outlined, unsigned count, SmallVectorImpl<Value*>& to_promote) {
  auto* call = cast<CallInst>(outlined.user_back());
  Function& thread = *call->getFunction();
  const SmallVector<Value*> inputs(drop_end(call->args(), count));
  const SmallVector<Value*> variables(drop_begin(call->args(), inputs.size()));
  SmallVector<Type*> types =
      map_to_vector(variables, [](Value* variable) { return cast<AllocaInst>(variable)->getAllocatedType(); });
  const bool has_exits = !call->getType()->isVoidTy();
  if (has_exits) types.push_back(call->getType());
  auto* type = FunctionType::get(StructType::get(thread.getContext(), types),
                                 outlined.getFunctionType()->params().drop_back(count), false);
  Function* wrapper = Function::Create(type, GlobalValue::InternalLinkage, "lane_loop", thread.getParent());
  wrapper->addFnAttrs(AttrBuilder(thread.getContext(), outlined.getAttributes().getFnAttrs()));

  IRBuilder<> inside(BasicBlock::Create(thread.getContext(), "", wrapper));
  SmallVector<Value*> arguments(make_pointer_range(wrapper->args()));
  for (unsigned index = 0; index < count; ++index) arguments.push_back(inside.CreateAlloca(types[index]));
  CallInst* inner = inside.CreateCall(&outlined, arguments);
  IRBuilder<> outside(call);
  Value* results = outside.CreateCall(wrapper, inputs);
  Value* packed = PoisonValue::get(type->getReturnType());
  for (unsigned index = 0; index < count; ++index) {
    packed = inside.CreateInsertValue(packed, inside.CreateLoad(types[index], arguments[inputs.size() + index]), index);
    outside.CreateStore(outside.CreateExtractValue(results, index), variables[index]);
  }
  inside.CreateRet(has_exits ? inside.CreateInsertValue(packed, inner, count) : packed);
  replace(call, has_exits ? outside.CreateExtractValue(results, count) : nullptr);

  InlineFunctionInfo unused;
  InlineFunction(*inner, unused);
  wrapper->setSubprogram(outlined.getSubprogram());
  outlined.eraseFromParent();
  promote(*wrapper, ArrayRef(arguments).take_back(count));
  append_range(to_promote, variables);
  return wrapper;
}

}  // namespace

void outline_lane_loops(Function& thread, const Layout& layout, const Machine& machine, LlvmPasses& passes) {
  std::vector<std::pair<std::vector<BasicBlock*>, unsigned>> chosen;
  const Divergence divergence(thread, layout);
  const DenseSet<const Loop*> lane_loops = find_lane_loops(divergence, layout, machine);
  const bool may_grow = thread.getInstructionCount() <= kMaxInstructionsToGrow;
  for (const Loop* loop : divergence.order().loops().getLoopsInPreorder()) {
    if (lane_loops.contains(loop->getParentLoop())) continue;
    const unsigned lanes = most_lanes_to_run_alone(*loop, divergence, layout, machine);
    if (lanes >= layout.width || (lanes != 0 && may_grow)) chosen.emplace_back(loop->getBlocks().vec(), lanes);
  }
  // Building this cache and promoting variables each walk the whole function, so they happen once for all the loops.
  const CodeExtractorAnalysisCache cache(thread);
  SmallVector<Value*> result_variables;
  for (const auto& [blocks, lanes] : chosen) {
    const bool is_always = lanes >= layout.width;
    SetVector<Value*> inputs;
    SetVector<Value*> outputs;
    CodeExtractor extractor(is_always ? blocks : copy_for_few_lanes(blocks, lanes));
    Function* loop = extractor.extractCodeRegion(cache, inputs, outputs);
    if (loop == nullptr) continue;
    if (is_always) prefetch_later_stretches(*loop);
    if (!outputs.empty()) loop = return_results(*loop, outputs.size(), result_variables);
    if (is_always && may_grow) passes.run(*loop, kVectorizeAlongLoop);
    // Metadata such as alias scopes describes one thread, and may be false once several lanes' loops are inlined
    // together.
    for (Instruction& instruction : instructions(*loop)) instruction.dropUnknownNonDebugMetadata();
    loop->addFnAttr(kLaneLoopAttribute);
  }
  promote(thread, result_variables);
}

void inline_lane_loops(Module& module) {
  for (Function& loop : make_early_inc_range(module)) {
    if (!loop.hasFnAttribute(kLaneLoopAttribute)) continue;
    for (CallInst* call : calls_to(module, loop.getName())) {
      InlineFunctionInfo unused;
      InlineFunction(*call, unused);
    }
    loop.eraseFromParent();
  }
}

}  // namespace heddle::compiler::cpu
