#include "compiler/cpu/vector/lane_loops.h"

#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/CodeExtractor.h>

#include "compiler/common/ir.h"
#include "compiler/cpu/vector/divergence.h"

namespace heddle::compiler::cpu {
using namespace llvm;
using namespace llvm::PatternMatch;
namespace {

// With more arithmetic than this for each gather, a vector wins it back.
constexpr unsigned kMaxWorkPerGather = 4;
constexpr uint64_t kMaxCounterStep = 16;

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

}  // namespace

std::vector<Function*> outline_lane_loops(Function& thread, const Layout& layout) {
  std::vector<std::vector<BasicBlock*>> chosen;
  const Divergence divergence(thread, layout);
  for (const Loop* loop : divergence.order().loops().getLoopsInPreorder()) {
    if (is_faster_by_lane(*loop, divergence)) chosen.push_back(loop->getBlocks().vec());
  }
  std::vector<Function*> outlined;
  for (const std::vector<BasicBlock*>& blocks : chosen) {
    Function* loop = CodeExtractor(blocks).extractCodeRegion(CodeExtractorAnalysisCache(thread));
    if (loop == nullptr) continue;
    // What held for one thread need not hold among many.
    for (Instruction& instruction : instructions(*loop)) instruction.dropUnknownNonDebugMetadata();
    outlined.push_back(loop);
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
