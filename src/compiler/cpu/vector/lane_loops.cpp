#include "compiler/cpu/vector/lane_loops.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/CodeExtractor.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "compiler/common/ir.h"
#include "compiler/cpu/vector/prefetch.h"

namespace heddle::compiler::cpu {
using namespace llvm;
using namespace llvm::PatternMatch;
namespace {

// With more arithmetic than this for each gather, a vector wins it back.
constexpr unsigned kMaxWorkPerGather = 4;
constexpr uint64_t kMaxCounterStep = 16;
constexpr uint64_t kPrefetchOffsets[] = {1024, 1088};

/// Whether `value` is a counter of `loop` with a short step, or such a counter plus something fixed.
bool advances_slowly(const Value* value, const Loop& loop) {
  const auto* instruction = dyn_cast<Instruction>(value);
  if (instruction == nullptr || !loop.contains(instruction)) return false;
  if (const auto* phi = dyn_cast<PHINode>(instruction)) {
    uint64_t step = 0;
    return phi->getParent() == loop.getHeader() &&
           match(phi->getIncomingValueForBlock(loop.getLoopLatch()),
                 m_CombineOr(m_Add(m_Specific(phi), m_ConstantInt(step)),
                             m_PtrAdd(m_Specific(phi), m_ConstantInt(step)))) &&
           step <= kMaxCounterStep;
  }
  if (!isa<GetElementPtrInst, CastInst>(instruction) && instruction->getOpcode() != Instruction::Add) return false;
  const auto moves = [&](const Value* operand) { return !loop.isLoopInvariant(operand); };
  return count_if(instruction->operands(), moves) == 1 &&
         advances_slowly(*find_if(instruction->operands(), moves), loop);
}

/// What a value that advances_slowly is in the first iteration.
Value* build_first(Value* value, const Loop& loop, IRBuilderBase& builder) {
  if (loop.isLoopInvariant(value)) return value;
  if (const auto* phi = dyn_cast<PHINode>(value)) return phi->getIncomingValueForBlock(loop.getLoopPredecessor());
  Instruction* first = cast<Instruction>(value)->clone();
  for (Use& operand : first->operands()) operand.set(build_first(operand, loop, builder));
  return builder.Insert(first);
}

// The next lanes' stretches usually follow this one's, and each mispredicted exit stops the CPU from looking ahead.
void prefetch_later_stretches(Function& outlined) {
  const LoopInfo loops{DominatorTree(outlined)};
  const Loop& loop = **loops.begin();
  IRBuilder<> builder(loop.getLoopPredecessor()->getTerminator());
  for (LoadInst* load : instructions_of<LoadInst>(outlined)) {
    if (!advances_slowly(load->getPointerOperand(), loop)) continue;
    Value* first = build_first(load->getPointerOperand(), loop, builder);
    for (const uint64_t offset : kPrefetchOffsets)
      build_prefetch(builder, builder.CreatePtrAdd(first, builder.getInt64(offset)), CacheLevel::first);
  }
}

void promote(Function& function, ArrayRef<Value*> variables) {
  DominatorTree dominators(function);
  PromoteMemToReg(map_to_vector(variables, CastTo<AllocaInst>), dominators);
}

/// The extractor passes its last `count` results through memory, in every iteration. This returns them instead.
Function* return_results(Function& outlined, unsigned count) {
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
  promote(thread, variables);
  return wrapper;
}

}  // namespace

bool is_faster_by_lane(const Loop& loop, const Divergence& divergence) {
  if (!loop.isInnermost() || !divergence.is_divergent(&loop)) return false;
  unsigned gathers = 0;
  unsigned work = 0;
  bool walks_memory = false;
  for (const BasicBlock* block : loop.blocks()) {
    for (const Instruction& instruction : *block) {
      const Value* address = getLoadStorePointerOperand(&instruction);
      if (address == nullptr) {
        // Calls may depend on the other lanes, or on which lane this is.
        const bool is_plain =
            is_pure(instruction) && (!isa<CallInst>(instruction) || callee_name(instruction).starts_with("llvm."));
        if (!is_plain && !isa<PHINode, BranchInst>(instruction)) return false;
        work += !isa<PHINode, BranchInst, GetElementPtrInst, ZExtInst, SExtInst>(instruction);
      } else if (instruction.isVolatile() || instruction.isAtomic() || divergence.shape(address).stride != 0) {
        return false;
      } else if (divergence.shape(address).kind == Shape::varying) {
        ++gathers;
        walks_memory |= advances_slowly(address, loop);
      }
    }
  }
  return walks_memory && work <= kMaxWorkPerGather * gathers;
}

std::vector<Function*> outline_lane_loops(Function& thread, const Layout& layout) {
  std::vector<std::vector<BasicBlock*>> chosen;
  const Divergence divergence(thread, layout);
  for (const Loop* loop : divergence.order().loops().getLoopsInPreorder()) {
    if (is_faster_by_lane(*loop, divergence)) chosen.push_back(loop->getBlocks().vec());
  }
  std::vector<Function*> outlined;
  for (const std::vector<BasicBlock*>& blocks : chosen) {
    SetVector<Value*> inputs;
    SetVector<Value*> outputs;
    Function* loop = CodeExtractor(blocks).extractCodeRegion(CodeExtractorAnalysisCache(thread), inputs, outputs);
    if (loop == nullptr) continue;
    // What held for one thread need not hold among many.
    for (Instruction& instruction : instructions(*loop)) instruction.dropUnknownNonDebugMetadata();
    prefetch_later_stretches(*loop);
    outlined.push_back(outputs.empty() ? loop : return_results(*loop, outputs.size()));
  }
  return outlined;
}

void inline_lane_loops(const std::vector<Function*>& loops) {
  for (Function* loop : loops) {
    InlineFunctionInfo unused;
    InlineFunction(*cast<CallInst>(loop->user_back()), unused);
    loop->eraseFromParent();
  }
}

}  // namespace heddle::compiler::cpu
