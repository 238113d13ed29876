#include "compiler/analysis/exchanges.h"

#include <llvm/ADT/SetVector.h>

#include "compiler/analysis/shared_access.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

/// For each variable and kind of access, the one address that was used, or null for several.
class Seen {
 public:
  /// Says whether that was news.
  bool add(const SharedAccess& access) {
    auto [entry, is_new] = addresses_.try_emplace({access.variable, access.is_write}, access.address);
    return is_new || (entry->second != access.address && std::exchange(entry->second, nullptr) != nullptr);
  }

  bool add(const Seen& other) {
    bool has_grown = false;
    for (const auto& [key, address] : other.addresses_) has_grown |= add({key.getPointer(), address, key.getInt()});
    return has_grown;
  }

  bool meets(const SharedAccess& access) const {
    const auto entry = addresses_.find({access.variable, !access.is_write});
    return entry != addresses_.end() && entry->second != access.address;
  }

 private:
  SmallDenseMap<PointerIntPair<const Value*, 1, bool>, const Value*> addresses_;
};

using Accesses = DenseSet<const Instruction*>;

bool orders_lanes(const Instruction& instruction) {
  const StringRef name = callee_name(instruction);
  return is_barrier(name) || is_nvidia_barrier(name) || name == kWarpBarrier || name == "llvm.nvvm.bar.warp.sync";
}

struct Forwards {
  static auto in_order(const auto& list) { return make_range(list.begin(), list.end()); }
  static auto next_blocks(const BasicBlock* block) { return successors(block); }
};

struct Backwards {
  static auto in_order(const auto& list) { return reverse(list); }
  static auto next_blocks(const BasicBlock* block) { return predecessors(block); }
};

/// Runs `step` over each instruction, with what may have come before it in `Time`, until that settles.
template <class Time, class State>
void follow_paths(const Function& function, auto step) {
  if (none_of(function.getParent()->globals(), is_shared_variable)) return;
  DenseMap<const BasicBlock*, State> at_start;
  SetVector<const BasicBlock*> pending;
  for (const BasicBlock& block : reverse(Time::in_order(function))) pending.insert(&block);
  while (!pending.empty()) {
    const BasicBlock* block = pending.pop_back_val();
    State state = at_start.lookup(block);
    for (const Instruction& instruction : Time::in_order(*block)) {
      if (orders_lanes(instruction)) state = {};
      step(instruction, state);
    }
    for (const BasicBlock* next : Time::next_blocks(block)) {
      if (at_start[next].add(state)) pending.insert(next);
    }
  }
}

template <class Time>
void find_later_sides(const Function& function, Accesses& found) {
  follow_paths<Time, Seen>(function, [&](const Instruction& instruction, Seen& seen) {
    for (const SharedAccess& access : shared_accesses(instruction)) {
      if (seen.meets(access)) found.insert(&instruction);
      seen.add(access);
    }
  });
}

/// Lanes that have read together stay together until paths join, and compilers do not put off a read behind a write.
/// So a read needs no barrier before a later write unless a join lies between them.
struct Unordered {
  Seen accesses;
  Seen reads_since_join;

  bool add(const Unordered& other) {
    const bool has_grown = accesses.add(other.accesses);
    return reads_since_join.add(other.reads_since_join) || has_grown;
  }
};

}  // namespace

Accesses find_exchanges(const Function& function) {
  Accesses found;
  find_later_sides<Forwards>(function, found);
  if (!found.empty()) find_later_sides<Backwards>(function, found);
  return found;
}

Accesses find_missing_warp_barriers(const Function& function) {
  Accesses found;
  follow_paths<Forwards, Unordered>(function, [&](const Instruction& instruction, Unordered& before) {
    const BasicBlock* block = instruction.getParent();
    if (&instruction == &block->front() && block->hasNPredecessorsOrMore(2))
      before.accesses.add(std::exchange(before.reads_since_join, {}));
    const auto accesses = shared_accesses(instruction);
    if (any_of(accesses, [&](const SharedAccess& access) { return before.accesses.meets(access); }))
      found.insert(&instruction);
    if (found.contains(&instruction)) before = {};
    for (const SharedAccess& access : accesses)
      (access.is_write ? before.accesses : before.reads_since_join).add(access);
  });
  return found;
}

bool exchanges_within(const Loop& loop) {
  Seen seen;
  for (const BasicBlock* block : loop.blocks()) {
    for (const Instruction& instruction : *block) {
      for (const SharedAccess& access : shared_accesses(instruction)) {
        if (seen.meets(access)) return true;
        seen.add(access);
      }
    }
  }
  return false;
}

}  // namespace heddle::compiler
