#include "compiler/cpu/common/turns.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

#include "compiler/analysis/accesses.h"
#include "compiler/ir/execution.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler::cpu {
using namespace llvm;

namespace {

/// Maps each shared variable to the address at which it was read, or to null if it was read at several.
using Reads = SmallMapVector<const Value*, const Value*, 4>;

/// Returns whether `reads` has changed.
bool add_read(Reads& reads, const Value* variable, const Value* address) {
  const auto [entry, is_new] = reads.try_emplace(variable, address);
  return is_new || (entry->second != address && std::exchange(entry->second, nullptr) != nullptr);
}

bool add_reads(Reads& to, const Reads& from) {
  bool has_changed = false;
  for (const auto& [variable, address] : from) has_changed |= add_read(to, variable, address);
  return has_changed;
}

/// The shared reads that a warp may have made since its last barrier. Giving way resets the state.
struct State {
  bool follows_barrier = false;
  Reads reads;
  Reads reads_before_shuffle;

  bool add(const State& other) {
    const bool is_first = other.follows_barrier && !std::exchange(follows_barrier, true);
    const bool has_new_reads = add_reads(reads, other.reads);
    return add_reads(reads_before_shuffle, other.reads_before_shuffle) || has_new_reads || is_first;
  }
};

class ReuseFinder {
 public:
  explicit ReuseFinder(Function& thread)
      : thread_(thread), accesses_(*thread.getParent()), loops_(DominatorTree(thread)) {
    for (CallInst* call : instructions_of<CallInst>(thread)) {
      if (!is_barrier(callee_name(*call))) continue;
      for (const Loop* loop = loops_.getLoopFor(call->getParent()); loop != nullptr; loop = loop->getParentLoop())
        with_barrier_.insert(loop);
    }
  }

  SetVector<Instruction*> find() {
    const ReversePostOrderTraversal<Function*> order(&thread_);
    for (bool has_changed = true; std::exchange(has_changed, false);) {
      for (BasicBlock* block : order) {
        const State state = follow(*block);
        at_end_[block] = state;
        for (const BasicBlock* next : successors(block)) has_changed |= at_start_[next].add(state);
      }
    }
    return std::move(places_);
  }

 private:
  State follow(BasicBlock& block) {
    State state = at_start_.lookup(&block);
    for (Instruction& instruction : block) {
      const StringRef name = callee_name(instruction);
      if (is_barrier(name)) state = {.follows_barrier = true};
      if (!state.follows_barrier) continue;
      if (name == kShuffle || name == kBallot) add_reads(state.reads_before_shuffle, state.reads);
      for (const MemoryAccess& access : accesses_.of(instruction)) {
        if (!access.is_shared) continue;
        if (access.kind == MemoryAccess::read) {
          add_read(state.reads, access.object, access.address);
        } else if (overwrites(state.reads_before_shuffle, access)) {
          choose_place(instruction, access);
        }
      }
      if (places_.contains(&instruction)) state = {};
    }
    return state;
  }

  /// Whether `write` may overwrite one of `reads`. Writing a result back to the address that the thread read does not
  /// count.
  bool overwrites(const Reads& reads, const MemoryAccess& write) const {
    return any_of(reads, [&](const auto& read) {
      return accesses_.may_alias({.is_shared = true, .object = read.first}, write) &&
             (read.second != write.address || !isa_and_nonnull<Instruction>(write.address));
    });
  }

  /// Giving way once is enough, so the marker is hoisted out of the enclosing loops that have no barrier.
  void choose_place(Instruction& write, const MemoryAccess& access) {
    const Loop* outermost = nullptr;
    for (const Loop* loop = loops_.getLoopFor(write.getParent()); loop != nullptr && !with_barrier_.contains(loop);
         loop = loop->getParentLoop()) {
      outermost = loop;
    }
    if (outermost == nullptr) {
      places_.insert(&write);
    } else if (BasicBlock* before = outermost->getLoopPredecessor()) {
      if (overwrites(at_end_[before].reads, access)) places_.insert(before->getTerminator());
    }
  }

  Function& thread_;
  const MemoryAccesses accesses_;
  const LoopInfo loops_;
  DenseSet<const Loop*> with_barrier_;
  DenseMap<const BasicBlock*, State> at_start_;
  DenseMap<const BasicBlock*, State> at_end_;
  SetVector<Instruction*> places_;
};

}  // namespace

void give_way_before_reuse(Function& thread) {
  if (calls_to(*thread.getParent(), kShuffle).empty() && calls_to(*thread.getParent(), kBallot).empty()) return;
  for (Instruction* place : ReuseFinder(thread).find()) {
    IRBuilder<> builder(place);
    call_marker(builder, kGiveWay);
  }
}

}  // namespace heddle::compiler::cpu
