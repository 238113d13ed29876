#include "compiler/common/exchanges.h"

#include <llvm/ADT/SetVector.h>

#include "compiler/common/ir.h"
#include "compiler/common/primitives.h"
#include "compiler/common/shared_access.h"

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

/// NVIDIA's barriers, of a block and of a warp, share the prefix.
bool orders_lanes(const Instruction& instruction) {
  const StringRef name = callee_name(instruction);
  return is_barrier(name) || name == kWarpBarrier || name.starts_with("llvm.nvvm.bar");
}

struct Forwards {
  static auto in_order(const auto& list) { return make_range(list.begin(), list.end()); }
  static auto next_blocks(const BasicBlock* block) { return successors(block); }
};

struct Backwards {
  static auto in_order(const auto& list) { return reverse(list); }
  static auto next_blocks(const BasicBlock* block) { return predecessors(block); }
};

/// The accesses that meet an earlier one. With `gets_barrier`, each is taken to have a barrier before it once found.
template <class Time>
Accesses find_later_sides(const Function& function, bool gets_barrier) {
  Accesses found;
  if (none_of(function.getParent()->globals(), is_shared_variable)) return found;
  DenseMap<const BasicBlock*, Seen> at_start;
  SetVector<const BasicBlock*> pending;
  for (const BasicBlock& block : reverse(Time::in_order(function))) pending.insert(&block);
  while (!pending.empty()) {
    const BasicBlock* block = pending.pop_back_val();
    Seen seen = at_start.lookup(block);
    for (const Instruction& instruction : Time::in_order(*block)) {
      if (orders_lanes(instruction)) seen = {};
      const auto accesses = shared_accesses(instruction);
      if (any_of(accesses, [&](const SharedAccess& access) { return seen.meets(access); })) found.insert(&instruction);
      if (gets_barrier && found.contains(&instruction)) seen = {};
      for (const SharedAccess& access : accesses) seen.add(access);
    }
    for (const BasicBlock* next : Time::next_blocks(block)) {
      if (at_start[next].add(seen)) pending.insert(next);
    }
  }
  return found;
}

}  // namespace

Accesses find_exchanges(const Function& function) {
  Accesses found = find_later_sides<Forwards>(function, /*gets_barrier=*/false);
  if (!found.empty()) found.insert_range(find_later_sides<Backwards>(function, /*gets_barrier=*/false));
  return found;
}

Accesses find_missing_warp_barriers(const Function& function) {
  return find_later_sides<Forwards>(function, /*gets_barrier=*/true);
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
