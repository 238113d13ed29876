#include "compiler/analysis/uniformity.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>

#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler {
using namespace llvm;

namespace {

constexpr size_t kMaxVisited = 64;

/// Whether an instruction is always uniform, uniform if its operands are, or possibly varying.
enum class Source : uint8_t { uniform, operands, varying };

/// `classify` decides for each instruction that is not plain arithmetic.
bool is_uniform(const Value& root, function_ref<Source(const Instruction&)> classify) {
  SmallSetVector<const Value*, 16> visited;
  visited.insert(&root);
  for (size_t next = 0; next < visited.size(); ++next) {
    const Value& value = *visited[next];
    if (isa<Constant>(value) || is_kernel_argument(value)) continue;
    const auto* instruction = dyn_cast<Instruction>(&value);
    if (instruction == nullptr || next == kMaxVisited) return false;
    const StringRef name = callee_name(value);
    if (name == kLaneId || name.starts_with(kThreadId)) return false;
    if (is_position(name)) continue;
    const bool is_arithmetic =
        isa<BinaryOperator, CastInst, CmpInst, SelectInst, GetElementPtrInst, MinMaxIntrinsic>(instruction);
    const Source source = is_arithmetic ? Source::operands : classify(*instruction);
    if (source == Source::varying) return false;
    if (source == Source::operands) visited.insert_range(instruction->operand_values());
  }
  return true;
}

}  // namespace

bool is_block_invariant(const Value& value) {
  return is_uniform(value, [](const Instruction&) { return Source::varying; });
}

bool branches_together(const BasicBlock& block, const LoopInfo& loops) {
  if (succ_size(&block) < 2) return true;
  return is_uniform(*block.getTerminator()->getOperand(0), [&](const Instruction& instruction) {
    // Lanes may leave a loop in different iterations, so a value from inside it may vary afterwards.
    const Loop* loop = loops.getLoopFor(instruction.getParent());
    if (loop != nullptr && !loop->contains(&block)) return Source::varying;
    const StringRef name = callee_name(instruction);
    if (name == kBarrierCount) return Source::uniform;
    if (name == kBallot) return isa<Constant>(instruction.getOperand(0)) ? Source::uniform : Source::varying;
    if (name == kShuffle && isa<Constant>(instruction.getOperand(0)) && is_block_invariant(*instruction.getOperand(2)))
      return Source::uniform;
    const bool is_counter =
        isa<PHINode>(instruction) && instruction.getNumOperands() == 2 && loops.isLoopHeader(instruction.getParent());
    return is_counter ? Source::operands : Source::varying;
  });
}

bool is_kernel_argument(const Value& value) {
  if (const auto* argument = dyn_cast<Argument>(&value)) return is_kernel(*argument->getParent());
  const auto* load = dyn_cast<LoadInst>(&value);
  if (load == nullptr) return false;
  const Value* holder = load->getPointerOperand()->stripInBoundsConstantOffsets();
  // On a CPU the packed arguments are a constant global with no initialiser (cpu::kArguments).
  if (const auto* packed = dyn_cast<GlobalVariable>(holder)) return packed->isConstant() && packed->isDeclaration();
  const auto* argument = dyn_cast<Argument>(holder);
  return argument != nullptr && argument->hasByValAttr() && is_kernel(*argument->getParent()) &&
         argument->onlyReadsMemory();
}

}  // namespace heddle::compiler
