#include "compiler/analysis/lockstep.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>

#include "compiler/analysis/cooperation.h"
#include "compiler/ir/execution.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler {
using namespace llvm;

namespace {

// A set with more events than this keeps only which objects were accessed, so that the analysis takes linear time.
constexpr size_t kMaxExactAccesses = 64;
constexpr size_t kMaxDependences = 128;

/// An access that the analysis tracks.
struct Event {
  Instruction* instruction;  // Null in a vague event, which stands for any number of accesses anywhere in its object.
  MemoryAccess access;
  bool acquires = false;
  bool releases = false;
  unsigned vague = 0;  // The number of the vague event that covers this one.

  bool operator==(const Event&) const = default;
};

/// A set of events, by number.
class Events {
 public:
  /// Returns whether the set has grown.
  bool add(unsigned number, ArrayRef<Event> all) {
    if (covers(number, all)) return false;
    numbers_.push_back(number);
    if (all[number].instruction != nullptr && ++exact_ > kMaxExactAccesses) blur(all);
    return true;
  }

  bool covers(unsigned number, ArrayRef<Event> all) const {
    return any_of(numbers_, [&](unsigned own) { return own == number || own == all[number].vague; });
  }

  ArrayRef<unsigned> numbers() const { return numbers_; }

 private:
  void blur(ArrayRef<Event> all) {
    exact_ = 0;
    for (const unsigned number : std::exchange(numbers_, {})) add(all[number].vague, all);
  }

  SmallVector<unsigned, 4> numbers_;
  size_t exact_ = 0;
};

/// Whether the store cannot happen before the load: the stored value depends on the load, or a branch before the store
/// does.
bool waits_for(const StoreInst& store, const LoadInst& load, const DominatorTree& dominators) {
  SmallSetVector<const Value*, 16> needed;
  needed.insert(store.getValueOperand());
  for (const auto* node = dominators.getNode(store.getParent())->getIDom();
       node != nullptr && needed.size() < kMaxDependences && dominators.dominates(load.getParent(), node->getBlock());
       node = node->getIDom()) {
    if (succ_size(node->getBlock()) > 1) needed.insert(node->getBlock()->getTerminator()->getOperand(0));
  }
  for (size_t next = 0; next < std::min(needed.size(), kMaxDependences); ++next) {
    const auto* instruction = dyn_cast<Instruction>(needed[next]);
    if (instruction == nullptr || instruction->mayReadOrWriteMemory()) continue;
    // A loop's phi would lead to the load of an earlier iteration.
    const auto* phi = dyn_cast<PHINode>(instruction);
    if (phi != nullptr &&
        any_of(phi->blocks(), [&](const BasicBlock* from) { return dominators.dominates(phi->getParent(), from); }))
      continue;
    needed.insert_range(instruction->operand_values());
  }
  return needed.contains(&load);
}

bool is_plain(const MemoryAccess& access) { return !access.is_volatile && !access.is_atomic; }

/// One lane may acquire or release for its whole warp, so the other lanes' accesses must stay on their side of that.
bool publishes(const Event& earlier, const Event& later) {
  return (earlier.acquires && is_plain(later.access)) || (later.releases && is_plain(earlier.access));
}

/// Lanes overwrite each other's plain writes to global memory only to replace a default, as when they clear a row and
/// then scatter values into it. Other pairs of such writes are taken to be to different places.
bool are_separate_results(const Event& earlier, const Event& later) {
  const auto is_result = [](const MemoryAccess& access) {
    return !access.is_shared && is_plain(access) && access.kind == MemoryAccess::write;
  };
  return is_result(earlier.access) && is_result(later.access) &&
         (earlier.instruction == nullptr || earlier.instruction == later.instruction ||
          !stores_default(*earlier.instruction));
}

bool is_mild(const Event& earlier, const Event& later, const DominatorTree& dominators) {
  const auto is_access = [](const Instruction* one) { return one != nullptr && defined_callee(*one) == nullptr; };
  if (!is_access(earlier.instruction) || !is_access(later.instruction) || later.access.kind == MemoryAccess::read)
    return false;
  if (publishes(earlier, later)) return false;
  if (earlier.access.kind != MemoryAccess::read) return true;
  const auto* load = dyn_cast<LoadInst>(earlier.instruction);
  const auto* store = dyn_cast<StoreInst>(later.instruction);
  return load != nullptr && store != nullptr && waits_for(*store, *load, dominators);
}

/// Solves two forward data-flow problems. The first finds each basic block's recent events: those that can reach it
/// without passing a barrier. The second finds which of those are still unordered, because the lanes have not met
/// since, and records the conflicts with them.
class ConflictFinder {
 public:
  ConflictFinder(Function& function, const MemoryAccesses& accesses, LaneAddresses& addresses, bool knows_lanes)
      : function_(function), accesses_(accesses), addresses_(addresses), knows_lanes_(knows_lanes) {}

  MapVector<Instruction*, Conflict> find() {
    collect_events();
    if (all_of(events_, [](const Event& event) { return event.access.kind == MemoryAccess::read; })) return {};
    dominators_.recalculate(function_);
    loops_.analyze(dominators_);
    const ReversePostOrderTraversal<Function*> order(&function_);
    for (const auto step : {&ConflictFinder::follow_recent, &ConflictFinder::follow_unordered}) {
      for (bool has_grown = true; std::exchange(has_grown, false);) {
        for (BasicBlock* block : order) has_grown |= (this->*step)(*block);
      }
    }
    keep_joins();
    return std::move(conflicts_);
  }

 private:
  void collect_events() {
    SmallPtrSet<const Value*, 4> with_plain_order;  // The global objects whose plain accesses may conflict.
    bool synchronises = false;
    for (const Instruction& instruction : instructions(function_)) {
      synchronises |= acquires(instruction) || releases(instruction);
      for (const MemoryAccess& access : accesses_.of(instruction)) {
        if (access.is_volatile || (knows_lanes_ && is_plain(access) && access.kind != MemoryAccess::read))
          with_plain_order.insert(access.object);
      }
    }
    SmallVector<unsigned> vague;
    for (Instruction& instruction : instructions(function_)) {
      SmallVector<MemoryAccess, 2> own = accesses_.of(instruction);
      if (isa<FenceInst>(instruction)) own.push_back({.kind = MemoryAccess::write, .is_atomic = true});
      for (const MemoryAccess& access : own) {
        const bool is_named = access.is_shared || with_plain_order.contains(access.object);
        if (!is_named && !access.is_atomic && !synchronises) continue;
        Event like{nullptr, access.anywhere(), acquires(instruction), releases(instruction)};
        // A kernel may have any number of pointers to global memory, and atomics through any two may alias. So they
        // share one vague event.
        if (!is_named) like.access.object = nullptr;
        const auto* known = find_if(vague, [&](unsigned number) {
          like.vague = number;
          return events_[number] == like;
        });
        if (known == vague.end()) {
          like.vague = vague.emplace_back(events_.size());
          events_.push_back(like);
        }
        events_of_[&instruction].push_back(events_.size());
        events_.push_back({&instruction, access, like.acquires, like.releases, like.vague});
      }
    }
  }

  ArrayRef<unsigned> events_of(const Instruction& instruction) const {
    const auto found = events_of_.find(&instruction);
    return found != events_of_.end() ? ArrayRef<unsigned>(found->second) : ArrayRef<unsigned>();
  }

  bool add_all(Events& to, const Events& from) const {
    bool has_grown = false;
    for (const unsigned number : from.numbers()) has_grown |= to.add(number, events_);
    return has_grown;
  }

  bool follow_recent(BasicBlock& block) {
    Events recent = recent_.lookup(&block);
    for (const Instruction& instruction : block) {
      if (is_barrier(callee_name(instruction))) recent = {};
      for (const unsigned number : events_of(instruction)) recent.add(number, events_);
    }
    bool has_grown = false;
    for (const BasicBlock* next : successors(&block)) has_grown |= add_all(recent_[next], recent);
    return has_grown;
  }

  /// A meeting orders only the lanes that come to it. So at a join, every access since the paths split counts as
  /// unordered again, and at a loop's exit, so does every access in the loop.
  Events unordered_at_start(BasicBlock& block) {
    if (block.isEntryBlock()) return {};
    BasicBlock* origin = dominators_.getNode(&block)->getIDom()->getBlock();
    const BasicBlock* before = block.getSinglePredecessor();
    for (const Loop* loop = loops_.getLoopFor(origin); loop != nullptr && !loop->contains(&block);
         loop = loop->getParentLoop()) {
      origin = dominators_.getNode(loop->getHeader())->getIDom()->getBlock();
    }
    if (origin == before) return unordered_at_end_.lookup(origin);

    const Loop* loop = loops_.isLoopHeader(&block) ? loops_.getLoopFor(&block) : nullptr;
    const BasicBlock* latch = loop != nullptr ? loop->getLoopLatch() : nullptr;
    Events inherited = unordered_at_end_.lookup(origin);
    if (latch != nullptr) add_all(inherited, unordered_at_end_.lookup(latch));
    if (latch != nullptr && loop->getLoopPredecessor() == origin && !leaves_loop(*latch, block)) return inherited;

    Events unordered;
    for (const unsigned number : recent_[&block].numbers()) {
      const Instruction* instruction = events_[number].instruction;
      const bool is_since_origin =
          instruction == nullptr || (dominators_.properlyDominates(origin, instruction->getParent()) &&
                                     (!dominators_.dominates(&block, instruction->getParent()) ||
                                      (loop != nullptr && loop->contains(instruction))));
      if (is_since_origin || inherited.covers(number, events_)) unordered.add(number, events_);
    }
    return unordered;
  }

  bool leaves_loop(const BasicBlock& from, const BasicBlock& to) const {
    return loops_.getLoopFor(&from) != loops_.getLoopFor(&to);
  }

  bool follow_unordered(BasicBlock& block) {
    Events unordered = unordered_at_start(block);
    for (Instruction& instruction : block) {
      const StringRef name = callee_name(instruction);
      if (is_barrier(name)) unordered = {};
      if (name == kOrderLanes || (name == kWarpBarrier && involves_whole_warp(instruction))) meet(unordered);
      const ArrayRef<unsigned> own = events_of(instruction);
      if (own.empty()) continue;
      if (!is_met_before(instruction)) look_for_conflicts(instruction, own, unordered);
      if (is_met_before(instruction)) meet(unordered);
      for (const unsigned number : own) unordered.add(number, events_);
    }
    return add_all(unordered_at_end_[&block], unordered);
  }

  void meet(Events& unordered) {
    for (const unsigned number : unordered.numbers()) awaited_.insert(events_[number].instruction);
    unordered = {};
  }

  /// Adds a mild conflict at the end of each join that follows an access which some meeting waits for (see the header).
  void keep_joins() {
    for (const Conflict& conflict : make_second_range(conflicts_)) awaited_.insert_range(conflict.earlier);
    for (BasicBlock& block : function_) {
      const BasicBlock* before = block.getUniquePredecessor();
      const Loop* left = before != nullptr && leaves_loop(*before, block) ? loops_.getLoopFor(before) : nullptr;
      if (succ_empty(&block) || loops_.isLoopHeader(&block) || (before != nullptr && left == nullptr)) continue;
      // A loop's exit counts too, since unrolling turns it into a join.
      const bool matters = any_of(unordered_at_end_[&block].numbers(), [&](unsigned number) {
        const Instruction* earlier = events_[number].instruction;
        return awaited_.contains(earlier) &&
               (earlier == nullptr ||
                (left != nullptr ? left->contains(earlier) : !dominators_.dominates(earlier->getParent(), &block)));
      });
      if (matters && none_of(block, [&](Instruction& access) { return conflicts_.contains(&access); }))
        conflicts_[block.getTerminator()].is_mild = true;
    }
  }

  bool is_met_before(Instruction& instruction) const {
    const auto found = conflicts_.find(&instruction);
    return found != conflicts_.end() && !found->second.is_mild;
  }

  void look_for_conflicts(Instruction& instruction, ArrayRef<unsigned> own, const Events& unordered) {
    for (const Event& later : map_range(own, [&](unsigned number) { return events_[number]; })) {
      for (const unsigned number : unordered.numbers()) {
        const Event& earlier = events_[number];
        if (are_separate_results(earlier, later)) continue;
        if (!publishes(earlier, later) && !must_be_ordered(earlier.access, later.access)) continue;
        Conflict& conflict = conflicts_.try_emplace(&instruction, Conflict{.is_mild = true}).first->second;
        conflict.is_mild &= is_mild(earlier, later, dominators_);
        if (!is_contained(conflict.earlier, earlier.instruction)) conflict.earlier.push_back(earlier.instruction);
      }
      if (!isa<MemTransferInst>(instruction) || later.access.kind == MemoryAccess::read) continue;
      for (const unsigned number : own) {
        const MemoryAccess& source = events_[number].access;
        if (source.kind != MemoryAccess::read || !must_be_ordered(source, later.access)) continue;
        conflicts_[&instruction].is_within_copy = true;
        conflicts_[&instruction].is_mild = false;
      }
    }
  }

  bool must_be_ordered(const MemoryAccess& a, const MemoryAccess& b) {
    if (a.kind == b.kind &&
        (a.kind == MemoryAccess::read || (a.kind == MemoryAccess::blind_update && a.operation == b.operation)))
      return false;
    if (!accesses_.may_alias(a, b)) return false;
    if (!a.is_shared && (is_plain(a) || is_plain(b)) && !is_exchange(a, b)) return false;
    return addresses_.may_meet(a, b);
  }

  /// Whether lanes may mean to pass a value through two accesses to global memory, of which at least one is plain.
  bool is_exchange(const MemoryAccess& earlier, const MemoryAccess& later) const {
    if (earlier.object != later.object) return false;
    if (earlier.is_volatile || later.is_volatile) return true;
    if (!knows_lanes_ || earlier.object == nullptr) return false;
    return earlier.address == nullptr || later.address == nullptr ||
           !are_own_elements(*earlier.address, *later.address, later.kind != MemoryAccess::read);
  }

  Function& function_;
  const MemoryAccesses& accesses_;
  LaneAddresses& addresses_;
  bool knows_lanes_;
  DominatorTree dominators_;
  LoopInfo loops_;
  std::vector<Event> events_;
  DenseMap<const Instruction*, SmallVector<unsigned, 2>> events_of_;
  DenseMap<const BasicBlock*, Events> recent_;  // At the block's start.
  DenseMap<const BasicBlock*, Events> unordered_at_end_;
  MapVector<Instruction*, Conflict> conflicts_;
  DenseSet<const Instruction*> awaited_;  // The accesses that some meeting of the lanes must wait for.
};

}  // namespace

MapVector<Instruction*, Conflict> find_conflicts(Function& function, const MemoryAccesses& accesses,
                                                 LaneAddresses& addresses, bool knows_lanes) {
  return ConflictFinder(function, accesses, addresses, knows_lanes).find();
}

}  // namespace heddle::compiler
