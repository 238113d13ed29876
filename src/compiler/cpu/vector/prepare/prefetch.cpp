#include "compiler/cpu/vector/prepare/prefetch.h"

#include <llvm/Analysis/InstSimplifyFolder.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>

#include "compiler/cpu/vector/analysis/divergence.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

constexpr unsigned kMaxDepth = 12;
constexpr int64_t kMaxLaneBytes = 32;

/// Estimates how much an integer or an address grows from one block to the next. A wrong estimate costs only time.
class BlockStep {
 public:
  BlockStep(const Divergence& divergence, Instruction& before)
      : divergence_(divergence), builder_(before.getContext(), InstSimplifyFolder(before.getDataLayout())) {
    builder_.SetInsertPoint(&before);
  }

  Value* of(Value* value, unsigned depth = 0) {
    auto* instruction = dyn_cast<Instruction>(value);
    if (instruction == nullptr || depth == kMaxDepth) return builder_.getInt64(0);
    if (callee_name(*value) == along(kBlockId, 0)) return builder_.getInt64(1);
    const auto operand = [&](unsigned index) { return of(instruction->getOperand(index), depth + 1); };
    switch (instruction->getOpcode()) {
      case Instruction::Add:
      case Instruction::Or:
        return builder_.CreateAdd(operand(0), operand(1));
      case Instruction::Sub:
        return builder_.CreateSub(operand(0), operand(1));
      case Instruction::Mul:
        return builder_.CreateAdd(times(operand(0), instruction->getOperand(1)),
                                  times(operand(1), instruction->getOperand(0)));
      case Instruction::Shl:
        return isa<ConstantInt>(instruction->getOperand(1))
                   ? builder_.CreateShl(operand(0), widened(instruction->getOperand(1)))
                   : builder_.getInt64(0);
      case Instruction::SExt:
      case Instruction::ZExt:
      case Instruction::Trunc:
        return operand(0);
      case Instruction::GetElementPtr:
        return of_address(*instruction, depth);
      case Instruction::PHI:
        return of_counter(cast<PHINode>(*instruction), depth);
      default:
        return builder_.getInt64(0);
    }
  }

 private:
  Value* widened(Value* value) { return builder_.CreateSExtOrTrunc(value, builder_.getInt64Ty()); }

  Value* times(Value* step, Value* factor) {
    return step == builder_.getInt64(0) || !divergence_.shape(factor).is_uniform()
               ? builder_.getInt64(0)
               : builder_.CreateMul(step, widened(factor));
  }

  Value* of_address(Instruction& address, unsigned depth) {
    Value* total = of(address.getOperand(0), depth + 1);
    for (auto index = gep_type_begin(address); index != gep_type_end(address); ++index) {
      if (index.isStruct()) continue;
      Value* bytes = builder_.getInt64(index.getSequentialElementStride(address.getDataLayout()));
      total = builder_.CreateAdd(total, builder_.CreateMul(of(index.getOperand(), depth + 1), bytes));
    }
    return total;
  }

  Value* of_counter(PHINode& phi, unsigned depth) {
    const LoopInfo& loops = divergence_.order().loops();
    if (!loops.isLoopHeader(phi.getParent())) return builder_.getInt64(0);
    return of(phi.getIncomingValueForBlock(loops.getLoopFor(phi.getParent())->getLoopPreheader()), depth + 1);
  }

  const Divergence& divergence_;
  IRBuilder<InstSimplifyFolder> builder_;
};

}  // namespace

void build_prefetch(IRBuilderBase& builder, Value* address, CacheLevel level) {
  Value* for_reading = builder.getInt32(0);
  Value* is_data = builder.getInt32(1);
  builder.CreateIntrinsic(Intrinsic::prefetch, address->getType(),
                          {address, for_reading, builder.getInt32(static_cast<uint32_t>(level)), is_data});
}

void prefetch_next_block(Function& thread, const Layout& layout, const CpuOptions& options) {
  const Divergence divergence(thread, layout);
  for (BasicBlock* block : divergence.order().blocks()) {
    // A one-dimensional block with no loop reads sequentially, which the CPU's own prefetcher handles.
    if (options.block[1] * options.block[2] == 1 && divergence.order().loops().getLoopFor(block) == nullptr) continue;
    SmallPtrSet<const Value*, 8> covered;
    for (Instruction& access : *block) {
      Value* address = getLoadStorePointerOperand(&access);
      if (address == nullptr || (isa<StoreInst>(access) && access.hasMetadata(LLVMContext::MD_nontemporal))) continue;
      const Shape shape = divergence.shape(address);
      if (shape.kind != Shape::strided || shape.stride <= 0 || shape.stride > kMaxLaneBytes) continue;
      APInt offset(64, 0);
      if (!covered.insert(address->stripAndAccumulateConstantOffsets(thread.getDataLayout(), offset, true)).second)
        continue;
      Value* step = BlockStep(divergence, access).of(address);
      IRBuilder<> builder(&access);
      if (step == builder.getInt64(0)) continue;
      build_prefetch(builder, builder.CreatePtrAdd(address, step), CacheLevel::second);
    }
  }
}

}  // namespace heddle::compiler::cpu
