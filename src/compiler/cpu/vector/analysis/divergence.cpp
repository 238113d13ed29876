#include "compiler/cpu/vector/analysis/divergence.h"

#include <map>

#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler::cpu {
using namespace llvm;

bool is_pure(const Instruction& instruction) {
  if (const auto* call = dyn_cast<CallInst>(&instruction)) {
    return call->doesNotAccessMemory() && !call->getType()->isVoidTy() && call->getCalledFunction()->isDeclaration() &&
           (call->getCalledFunction()->isIntrinsic() || call->hasFnAttr(Attribute::Speculatable));
  }
  return !instruction.mayReadOrWriteMemory() && !instruction.isTerminator() && !isa<PHINode, AllocaInst>(instruction);
}

Divergence::Divergence(Function& thread, const Layout& layout) : order_(thread), layout_(layout) {
  find_frontiers();
  // Shapes start out optimistic and only get less precise, so the iteration ends.
  for (bool changed = true; changed;) {
    changed = false;
    for (BasicBlock* block : order_.blocks()) changed |= update(*block);
  }
}

// Computes dominance frontiers, by the algorithm of Cooper, Harvey and Kennedy.
void Divergence::find_frontiers() {
  for (const BasicBlock* join : order_.blocks()) {
    for (const BasicBlock* block : predecessors(join)) {
      for (; block != order_.dominator(join); block = order_.dominator(block)) {
        auto& frontier = frontiers_[block];
        if (!frontier.empty() && frontier.back() == join) break;
        frontier.push_back(join);
      }
    }
  }
}

Shape Divergence::shape(const Value* value) const {
  if (isa<Instruction>(value)) return derivations_.lookup(value).shape;
  const auto* constant = dyn_cast<ConstantInt>(value);
  if (constant == nullptr) return {Shape::uniform};
  return {.kind = Shape::uniform,
          .aligned_bits = uint8_t(std::min({constant->getValue().countr_zero(), constant->getBitWidth() - 1, 63U}))};
}

bool Divergence::update(BasicBlock& block) {
  bool changed = false;
  for (const Instruction& instruction : block) {
    if (instruction.getType()->isVoidTy()) continue;
    Derivation derived = derive(instruction);
    Shape& found = derived.shape;
    if (found.kind == Shape::strided && found.stride == 0 && !found.is_checked && layout_.rows() == 1)
      found.kind = Shape::uniform;
    Derivation& known = derivations_[&instruction];
    changed |= known.shape != found;
    known = derived;
  }
  const auto* branch = dyn_cast<BranchInst>(block.getTerminator());
  if (branch == nullptr || branch->isUnconditional() || shape(branch->getCondition()).is_uniform()) return changed;
  if (!divergent_branches_.insert(&block).second) return changed;
  find_joins(order_.index(&block), order_.loops().getLoopFor(&block),
             {branch->getSuccessor(0), branch->getSuccessor(1)});
  return true;
}

Derivation Divergence::derive(const Instruction& instruction) const {
  if (const auto* phi = dyn_cast<PHINode>(&instruction)) return {derive_phi(*phi)};
  if (const auto* load = dyn_cast<LoadInst>(&instruction)) return {derive_load(*load)};
  const StringRef name = callee_name(instruction);
  if (name == kColumn) return {{.kind = Shape::strided, .aligned_bits = 31, .stride = 1}};
  if (name == kRow) return {{Shape::strided}};
  if (name == kBallot || name == kBarrierCount) return {{Shape::uniform}};
  if (name == kShuffle) return {{shape(instruction.getOperand(2)).is_uniform() ? Shape::uniform : Shape::varying}};
  if (!is_pure(instruction)) return {{Shape::varying}};

  const auto shape_of = [this](const Value* value) { return shape(value); };
  const bool is_uniform =
      all_of(instruction.operands(), [&](const Value* operand) { return shape(operand).is_uniform(); });
  Derivation derived =
      is_uniform ? Derivation{{Shape::uniform}} : derive_shape(instruction, shape_of, layout_.row_lanes);
  if (derived.shape.has_scalars()) derived.shape.aligned_bits = derive_alignment(instruction, shape_of);
  return derived;
}

Shape Divergence::derive_phi(const PHINode& phi) const {
  Shape merged = shape(&phi);
  for (const Value* incoming : phi.incoming_values()) {
    // Lanes that left a loop in different iterations took different values with them.
    const auto* definition = dyn_cast<Instruction>(incoming);
    if (definition != nullptr && outermost_divergent_loop(definition->getParent(), phi.getParent()) != nullptr) {
      return {Shape::varying};
    }
    merged = meet(merged, shape(incoming));
  }
  if (!is_join(phi.getParent())) return merged;
  // An index that only some lanes advance, as under a bounds check, usually keeps its stride. So it stays strided, with
  // a test at run time.
  if (merged.stride == 0) return {Shape::varying};
  merged.is_checked = true;
  return merged;
}

Shape Divergence::derive_load(const LoadInst& load) const {
  const Shape address = shape(load.getPointerOperand());
  if (address.is_uniform()) return {Shape::uniform};
  const bool is_one_per_row = !address.needs_lanes() && address.stride == 0 && load.isSimple();
  return {is_one_per_row && !load.getType()->isAggregateType() && !load.getType()->isVectorTy() ? Shape::strided
                                                                                                : Shape::varying};
}

const Loop* Divergence::outermost_divergent_loop(const BasicBlock* inside, const BasicBlock* outside) const {
  const Loop* found = nullptr;
  for (const Loop* loop = order_.loops().getLoopFor(inside); loop != nullptr && !loop->contains(outside);
       loop = loop->getParentLoop()) {
    if (is_divergent(loop)) found = loop;
  }
  return found;
}

// Finds the joins of a split at the block with index `origin`. Each of its `sides` gets a label, and the labels are
// pushed forward in block order until only one is left. A block that two labels reach is a join. If a label leaves the
// loop `within` before then, that loop is divergent, and its exits are treated as the sides of another split.
void Divergence::find_joins(unsigned origin, const Loop* within, ArrayRef<BasicBlock*> sides) {
  std::map<unsigned, unsigned> labels;  // The pending labels, by the index of the block that each has reached.
  unsigned label_count = 0;
  bool leaves_loop = false;
  const auto send = [&](const BasicBlock* to, unsigned label) {
    if (within != nullptr && (!within->contains(to) || to == within->getHeader())) {
      leaves_loop = true;
      return;
    }
    const auto [entry, is_first] = labels.emplace(order_.index(to), label);
    if (is_first || entry->second == label) return;
    joins_.insert(to);
    entry->second = label_count++;
  };
  for (const BasicBlock* side : sides) send(side, label_count++);

  while (labels.size() > (leaves_loop ? 0 : 1)) {
    const auto [index, label] = *labels.begin();
    labels.erase(labels.begin());
    const BasicBlock* block = order_.blocks()[index];
    latest_split_[block] = std::max(latest_split_[block], origin);
    // No other label can enter the blocks that this one dominates, so it jumps to the dominance frontier. Without this
    // shortcut, each early return would walk the rest of the kernel again.
    if (within == nullptr && order_.loops().getLoopFor(block) == nullptr) {
      for (const BasicBlock* next : frontiers_.lookup(block)) send(next, label);
      continue;
    }
    for (const BasicBlock* next : successors(block)) {
      if (order_.index(next) > index) send(next, label);
    }
  }

  if (!leaves_loop || !divergent_loops_.insert(within).second) return;
  SmallVector<BasicBlock*> exits;
  within->getUniqueExitBlocks(exits);
  for (const BasicBlock* exit : exits) {
    if (exit->getSinglePredecessor() == nullptr) joins_.insert(exit);
  }
  find_joins(order_.index(within->getHeader()), within->getParentLoop(), exits);
}

BasicBlock* Divergence::common_origin(const BasicBlock* block) const {
  BasicBlock* dominator = order_.dominator(block);
  const Loop* left = dominator != nullptr ? outermost_divergent_loop(dominator, block) : nullptr;
  return left != nullptr ? left->getLoopPreheader() : dominator;
}

bool Divergence::keeps_origin_lanes(const BasicBlock* block) const {
  if (order_.loops().isLoopHeader(block) && is_divergent(order_.loops().getLoopFor(block))) return false;
  const auto split = latest_split_.find(block);
  return split == latest_split_.end() || split->second < order_.index(common_origin(block));
}

}  // namespace heddle::compiler::cpu
