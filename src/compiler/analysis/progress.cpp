#include "compiler/analysis/progress.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/IteratedDominanceFrontier.h>
#include <llvm/Analysis/PostDominators.h>

#include "compiler/analysis/uniformity.h"
#include "compiler/analysis/waits.h"
#include "compiler/ir/execution.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler {
using namespace llvm;

namespace {

bool has_barrier_in_every_iteration(const Loop& loop, const DominatorTree& dominators) {
  if (loop.getLoopLatch() == nullptr) return false;
  for (const auto* node = dominators.getNode(loop.getLoopLatch()); loop.contains(node->getBlock());
       node = node->getIDom()) {
    if (any_of(*node->getBlock(), [](const Instruction& call) { return is_barrier(callee_name(call)); })) return true;
  }
  return false;
}

bool has_visible_access(const Loop& loop) {
  return any_of(loop.blocks(), [](const BasicBlock* block) {
    return any_of(*block, [](const Instruction& access) {
      return !isa<FenceInst>(access) && (access.isVolatile() || access.isAtomic());
    });
  });
}

bool is_meeting(const Instruction& instruction) {
  const StringRef name = callee_name(instruction);
  return name == kOrderLanes || is_warp_operation(name) || defined_callee(instruction) != nullptr;
}

/// The blocks at which lanes may be held back while others run the loop. They are the successors, away from the loop,
/// of each divergent branch that decides whether a lane enters the loop or stays in it.
SetVector<const BasicBlock*> where_lanes_are_held(const Loop& loop, const LoopInfo& loops,
                                                  const DominatorTree& dominators, PostDominatorTree& post_dominators) {
  const SmallPtrSet<BasicBlock*, 1> header{loop.getHeader()};
  SmallVector<BasicBlock*> deciding;
  ReverseIDFCalculator frontier(post_dominators);
  frontier.setDefiningBlocks(header);
  frontier.calculate(deciding);
  loop.getExitingBlocks(deciding);

  SetVector<const BasicBlock*> sides;
  for (const BasicBlock* fork : deciding) {
    // Even a uniform exit condition lets lanes leave at different times, if only some of them reach the test in an
    // iteration.
    const bool is_for_all =
        !loop.contains(fork) || (loop.getLoopLatch() != nullptr && dominators.dominates(fork, loop.getLoopLatch()));
    if (is_for_all && branches_together(*fork, loops)) continue;
    for (const BasicBlock* side : successors(fork)) {
      const bool leads_to_loop = loop.contains(side) || dominators.dominates(side, loop.getHeader());
      if (!leads_to_loop) sides.insert(side);
    }
  }
  return sides;
}

}  // namespace

Progress::Progress(Module& module) : accesses_(module) {
  const Waits waits(module);
  for (Function& function : module) {
    if (function.isDeclaration()) continue;
    const DominatorTree dominators(function);
    const LoopInfo loops(dominators);
    for (const Loop* loop : loops.getLoopsInPreorder()) {
      if (!waits.may_wait(*loop, dominators)) continue;
      loops_[loop->getHeader()] = {has_barrier_in_every_iteration(*loop, dominators), looks_like_lock(*loop),
                                   has_visible_access(*loop)};
      note_reads(*loop);
    }
  }
  if (loops_.empty()) return;
  for (const Instruction* instruction : instructions_of(module)) {
    for (const MemoryAccess& access : accesses_.of(*instruction)) {
      if (access.kind != MemoryAccess::read && (access.is_volatile || access.is_atomic) && instruction->use_empty())
        with_visible_stores_.insert(access.object);
    }
  }
  for (Function& function : module) {
    if (function.isDeclaration()) continue;
    find_signals_ahead(function);
    follow_held_lanes(function);
  }
}

void Progress::note_reads(const Loop& loop) {
  for (const BasicBlock* block : loop.blocks()) {
    for (const Instruction& instruction : *block) {
      polls_global_memory_ |= isa<FenceInst>(instruction);
      for (const MemoryAccess& access : accesses_.of(instruction)) {
        if (access.kind != MemoryAccess::read && !access.is_atomic) continue;
        polls_global_memory_ |= !access.is_shared && (access.is_volatile || access.is_atomic);
        if (access.address != nullptr) polled_addresses_.insert(access.address);
        if (!is_contained(polled_, access.anywhere())) polled_.push_back(access.anywhere());
      }
    }
  }
}

const WaitingLoop* Progress::waiting_loop(const BasicBlock* header) const {
  const auto* found = loops_.find(header);
  return found != loops_.end() ? &found->second : nullptr;
}

Overtaking Progress::signal_in(const Instruction& instruction) const {
  // After a return the caller may write anything.
  if (isa<ReturnInst>(instruction) && instruction.getFunction()->hasLocalLinkage()) return Overtaking::soon;
  Overtaking found = Overtaking::never;
  for (const MemoryAccess& write : accesses_.of(instruction)) {
    if (write.kind == MemoryAccess::read) continue;
    // Flags and results may share a buffer. If the kernel sets flags in it by volatile or atomic writes, a plain store
    // to it is probably a result.
    const bool may_set_flag = polled_addresses_.contains(write.address) || !with_visible_stores_.contains(write.object);
    const bool is_polled = any_of(polled_, [&](const MemoryAccess& read) {
      return accesses_.may_alias(read, write) && (write.is_shared || (may_set_flag && read.object == write.object));
    });
    if (is_polled || (!write.is_shared && (write.is_volatile || write.is_atomic))) return Overtaking::soon;
    if (!write.is_shared) found = Overtaking::late;
  }
  return found;
}

void Progress::find_signals_ahead(Function& function) {
  SetVector<const BasicBlock*> pending;
  pending.insert_range(make_pointer_range(function));
  while (!pending.empty()) {
    const BasicBlock* block = pending.pop_back_val();
    const Overtaking before = ahead_.lookup(&block->front());
    Overtaking ahead = Overtaking::never;
    for (const BasicBlock* next : successors(block)) ahead = std::max(ahead, ahead_.lookup(&next->front()));
    for (const Instruction& instruction : reverse(*block)) {
      ahead = is_barrier(callee_name(instruction)) ? Overtaking::never : std::max(ahead, signal_in(instruction));
      ahead_[&instruction] = ahead;
    }
    if (ahead != before) pending.insert_range(predecessors(block));
  }
}

void Progress::follow_held_lanes(Function& function) {
  const DominatorTree dominators(function);
  PostDominatorTree post_dominators(function);
  const LoopInfo loops(dominators);
  for (const Loop* loop : loops.getLoopsInPreorder()) {
    if (!loops_.contains(loop->getHeader())) continue;
    WaitingLoop& found = loops_[loop->getHeader()];
    if (found.has_barrier) continue;
    if (function.hasLocalLinkage()) {  // Its callers may hold back lanes too.
      found.overtaking = Overtaking::soon;
      found.holds_back_at_meeting = true;
      continue;
    }
    const auto note = [&](const Instruction& instruction) {
      found.overtaking = std::max(found.overtaking, signal_in(instruction));
      found.holds_back_at_meeting |= is_meeting(instruction);
    };
    SetVector<const BasicBlock*> reached = where_lanes_are_held(*loop, loops, dominators, post_dominators);
    // The optimiser may still move code that only a lane's last iteration runs to after the loop, as in
    // `while (!done) if (ready) signal(), done = true;`. So the loop's own conditional blocks count too.
    SmallVector<BasicBlock*> exits;
    loop->getExitBlocks(exits);
    const bool lanes_leave_apart = any_of(exits, [&](const BasicBlock* exit) { return reached.contains(exit); });
    for (const BasicBlock* block : loop->blocks()) {
      const BasicBlock* latch = loop->getLoopLatch();
      if (lanes_leave_apart && (latch == nullptr || !dominators.dominates(block, latch))) for_each(*block, note);
    }
    for (size_t next = 0; next < reached.size(); ++next) {
      if (found.overtaking == Overtaking::soon && found.holds_back_at_meeting) break;
      const BasicBlock& block = *reached[next];
      const bool awaits_loop = !loop->contains(&block) && post_dominators.dominates(&block, loop->getHeader());
      const auto end = find_if(block, [&](const Instruction& instruction) {
        return is_barrier(callee_name(instruction)) || (awaits_loop && involves_whole_warp(instruction));
      });
      for_each(make_range(block.begin(), end), note);
      if (end == block.end()) {
        reached.insert_range(successors(&block));
      } else {
        found.holds_back_at_meeting |= is_meeting(*end);
      }
    }
  }
}

}  // namespace heddle::compiler
