#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Module.h>

#include "abi/sites.h"
#include "compiler/analysis/accesses.h"

namespace heddle::compiler {

/// A loop that may be waiting for another thread (analysis/waits.h).
struct WaitingLoop {
  /// Each iteration has a barrier, so only other blocks need to be let in.
  bool has_barrier = false;
  bool is_lock = false;
  /// It has a volatile or atomic access, which is how a GPU tells a loop in which to let other lanes run.
  bool polls_visibly = false;
  /// Whether it may wait for a lane that lockstep would hold back until the loop ends.
  Overtaking overtaking = Overtaking::never;
  /// Whether lanes that are held back may come to a marker or a warp operation.
  bool holds_back_at_meeting = false;
};

/// Finds what it takes for every thread of a kernel to make progress.
///
/// In lockstep, lanes that have left a loop, or taken the other side of a branch, are held back until the rest join
/// them. That hangs if the rest are waiting for a signal, a write, that the held lanes were about to make:
///
///     while (atomicCAS(lock, 0, 1) != 0) {}   // one lane leaves, and is held back
///     atomicExch(lock, 0);                    // its signal
///
/// Any write to global memory may be a signal, even to the host, which then answers. A write to shared memory is one if
/// a waiting loop reads that variable. Held lanes could not pass a barrier on any GPU, so the search ends there.
/// This is the SIMT deadlock of ElTantawy and Aamodt (MICRO 2016).
class Progress {
 public:
  explicit Progress(llvm::Module& module);

  /// By their headers.
  const llvm::MapVector<const llvm::BasicBlock*, WaitingLoop>& waiting_loops() const { return loops_; }
  const WaitingLoop* waiting_loop(const llvm::BasicBlock* header) const;

  /// Whether a waiting loop reads global memory in a way that lets it see the work of other blocks, or of the host.
  bool may_wait_for_another_block() const { return polls_global_memory_; }

  /// How readily lanes that stand just before `instruction` should overtake spinning ones.
  Overtaking overtaking_before(const llvm::Instruction& instruction) const { return ahead_.lookup(&instruction); }

 private:
  void note_reads(const llvm::Loop& loop);
  Overtaking signal_in(const llvm::Instruction& instruction) const;
  void find_signals_ahead(llvm::Function& function);
  void follow_held_lanes(llvm::Function& function);

  MemoryAccesses accesses_;
  llvm::MapVector<const llvm::BasicBlock*, WaitingLoop> loops_;
  llvm::SmallVector<MemoryAccess> polled_;
  llvm::DenseSet<const llvm::Value*> polled_addresses_;
  llvm::DenseSet<const llvm::Value*> with_visible_stores_;  // Objects that have a volatile or atomic write.
  bool polls_global_memory_ = false;
  llvm::DenseMap<const llvm::Instruction*, Overtaking> ahead_;
};

}  // namespace heddle::compiler
