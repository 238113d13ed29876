#include "compiler/analysis/cooperation.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

#include "compiler/analysis/uniformity.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler {
using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

constexpr size_t kMaxVisited = 64;
constexpr unsigned kMaxDepth = 6;

/// Whether the value comes from the thread's id, other than by a division, which gives neighbouring lanes one result.
bool depends_on_lane(const Value& root, bool follows_loads) {
  SmallSetVector<const Value*, 16> visited;
  visited.insert(&root);
  for (size_t next = 0; next < std::min(visited.size(), kMaxVisited); ++next) {
    const auto* instruction = dyn_cast<Instruction>(visited[next]);
    if (instruction == nullptr) continue;
    const StringRef name = callee_name(*instruction);
    if (name == kLaneId || name == along(kThreadId, 0)) return true;
    if (match(instruction, m_CombineOr(m_IDiv(m_Value(), m_Value()), m_Shr(m_Value(), m_Value())))) continue;
    if (isa<LoadInst>(instruction) ? follows_loads : !instruction->mayReadOrWriteMemory())
      visited.insert_range(instruction->operand_values());
  }
  return false;
}

/// The terms that the address adds up or chooses among, without those that are the same for the whole block.
SmallVector<const Value*> terms_of(const Value& address) {
  SmallVector<const Value*> terms;
  SmallSetVector<const Value*, 16> visited;
  visited.insert(&address);
  for (size_t next = 0; next < visited.size(); ++next) {
    const Value* value = visited[next];
    if (is_block_invariant(*value)) continue;
    const auto* sum = dyn_cast<Instruction>(value);
    const Value *left = nullptr, *right = nullptr;
    const bool is_scaled =
        match(value, m_CombineOr(m_Mul(m_Value(left), m_Value(right)), m_Shl(m_Value(left), m_Value(right)))) &&
        (is_block_invariant(*left) || is_block_invariant(*right));
    const bool is_sum = is_scaled || isa<GetElementPtrInst, CastInst, PHINode, SelectInst>(value) ||
                        match(value, m_CombineOr(m_AddLike(m_Value(), m_Value()), m_Sub(m_Value(), m_Value())));
    if (!is_sum || next >= kMaxVisited) {
      terms.push_back(value);
    } else {
      visited.insert_range(drop_begin(sum->operand_values(), isa<SelectInst>(sum) ? 1 : 0));
    }
  }
  return terms;
}

/// Whether the two values are computed alike. No pass has merged repeated expressions yet.
bool are_alike(const Value* a, const Value* b, unsigned depth = 0) {
  if (a == b) return true;
  const auto *first = dyn_cast<Instruction>(a), *second = dyn_cast<Instruction>(b);
  if (first == nullptr || second == nullptr || depth == kMaxDepth || !first->isSameOperationAs(second)) return false;
  if (isa<PHINode>(first) || (first->mayWriteToMemory() && !is_position(callee_name(*first)))) return false;
  return all_of(zip(first->operand_values(), second->operand_values()),
                [&](const auto& pair) { return are_alike(std::get<0>(pair), std::get<1>(pair), depth + 1); });
}

bool has_all(ArrayRef<const Value*> terms, ArrayRef<const Value*> wanted) {
  return all_of(
      wanted, [&](const Value* one) { return any_of(terms, [&](const Value* term) { return are_alike(term, one); }); });
}

AtomicOrdering ordering_of(const Instruction& instruction) {
  if (const auto* fence = dyn_cast<FenceInst>(&instruction)) return fence->getOrdering();
  if (const auto* load = dyn_cast<LoadInst>(&instruction)) return load->getOrdering();
  if (const auto* store = dyn_cast<StoreInst>(&instruction)) return store->getOrdering();
  if (const auto* update = dyn_cast<AtomicRMWInst>(&instruction)) return update->getOrdering();
  if (const auto* exchange = dyn_cast<AtomicCmpXchgInst>(&instruction)) return exchange->getMergedOrdering();
  return AtomicOrdering::NotAtomic;
}

}  // namespace

bool knows_its_lanes(const Module& module, unsigned warp_size) {
  for (const Function& function : module) {
    for (const Instruction& instruction : instructions(function)) {
      const StringRef name = callee_name(instruction);
      if (is_warp_operation(name) || name == kLaneId || name == kWarpSize) return true;
      const bool is_remainder = match(&instruction, m_IRem(m_Value(), m_SpecificInt(warp_size))) ||
                                match(&instruction, m_c_And(m_Value(), m_SpecificInt(warp_size - 1)));
      if (is_remainder && depends_on_lane(instruction, /*follows_loads=*/false)) return true;
    }
  }
  return false;
}

bool acquires(const Instruction& instruction) {
  return !isa<StoreInst>(instruction) && isAcquireOrStronger(ordering_of(instruction));
}

bool releases(const Instruction& instruction) {
  return !isa<LoadInst>(instruction) && isReleaseOrStronger(ordering_of(instruction));
}

bool stores_default(const Instruction& instruction) {
  if (const auto* store = dyn_cast<StoreInst>(&instruction)) return is_block_invariant(*store->getValueOperand());
  const auto* copy = dyn_cast<MemTransferInst>(&instruction);
  return copy != nullptr ? is_block_invariant(*copy->getRawSource()) : isa<MemSetInst>(instruction);
}

bool are_own_elements(const Value& a, const Value& b, bool trusts_loads) {
  const SmallVector<const Value*> first = terms_of(a), second = terms_of(b);
  return has_all(first, second) && has_all(second, first) &&
         any_of(first, [&](const Value* term) { return depends_on_lane(*term, trusts_loads); });
}

}  // namespace heddle::compiler
