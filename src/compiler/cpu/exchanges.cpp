#include "compiler/cpu/exchanges.h"

#include <llvm/ADT/SetVector.h>

#include "compiler/common/ir.h"
#include "compiler/common/primitives.h"
#include "compiler/cpu/shared_access.h"
#include "compiler/cpu/thread_function.h"

namespace heddle::compiler::cpu {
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

/// Adds the accesses that meet an earlier one, where `in_order` and `next_blocks` say which way time runs.
void find_later_sides(const Function& function, auto in_order, auto next_blocks, DenseSet<const Instruction*>& found) {
  DenseMap<const BasicBlock*, Seen> at_start;
  SetVector<const BasicBlock*> pending;
  for (const BasicBlock& block : reverse(in_order(function))) pending.insert(&block);
  while (!pending.empty()) {
    const BasicBlock* block = pending.pop_back_val();
    Seen seen = at_start.lookup(block);
    for (const Instruction& instruction : in_order(*block)) {
      const StringRef name = callee_name(instruction);
      if (is_barrier(name) || name == kWarpBarrier) seen = {};
      for (const SharedAccess& access : shared_accesses(instruction)) {
        if (seen.meets(access)) found.insert(&instruction);
        seen.add(access);
      }
    }
    for (const BasicBlock* next : next_blocks(block)) {
      if (at_start[next].add(seen)) pending.insert(next);
    }
  }
}

}  // namespace

DenseSet<const Instruction*> find_exchanges(const Function& function) {
  DenseSet<const Instruction*> found;
  if (none_of(function.getParent()->globals(), is_shared_variable)) return found;
  find_later_sides(
      function, [](const auto& list) { return make_range(list.begin(), list.end()); },
      [](const BasicBlock* block) { return successors(block); }, found);
  if (found.empty()) return found;
  find_later_sides(
      function, [](const auto& list) { return reverse(list); },
      [](const BasicBlock* block) { return predecessors(block); }, found);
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

}  // namespace heddle::compiler::cpu
