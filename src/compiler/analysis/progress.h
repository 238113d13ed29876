// Finds the spin loops that lockstep would deadlock, and how soon other lanes must be allowed to overtake them.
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
  /// Every iteration passes a barrier, so the block's other warps already run, and only other blocks need a turn.
  bool has_barrier = false;
  bool is_lock = false;
  /// The loop has a volatile or atomic access. An NVIDIA GPU lets a warp's other lanes run only during such a loop.
  bool polls_visibly = false;
  /// `never`, unless the loop may wait for a lane that lockstep holds back until the loop ends.
  Overtaking overtaking = Overtaking::never;
  /// The lanes that are held back may reach a marker, a warp operation or a call.
  bool holds_back_at_meeting = false;
};

/// Finds what is needed for every thread of a kernel to make progress.
///
/// In lockstep, lanes that have left a loop, or taken the other side of a branch, are held back until the rest join
/// them. The warp hangs if the rest are waiting for a write that the held lanes were about to make. Such a write is
/// called a signal:
///
///     while (atomicCAS(lock, 0, 1) != 0) {}   // one lane leaves, and is held back
///     atomicExch(lock, 0);                    // its signal
///
/// Any write to global memory may be a signal, if only to the host, which then answers. A write to shared memory is a
/// signal if a waiting loop reads that variable. The search for signals ends at a barrier, which held lanes could not
/// pass on any GPU. This hang is the SIMT deadlock of ElTantawy and Aamodt (MICRO 2016).
class Progress {
 public:
  explicit Progress(llvm::Module& module);

  /// The waiting loops, by header block.
  const llvm::MapVector<const llvm::BasicBlock*, WaitingLoop>& waiting_loops() const { return loops_; }
  const WaitingLoop* waiting_loop(const llvm::BasicBlock* header) const;

  /// Whether a waiting loop reads global memory in a way that lets it see the work of other blocks, or of the host.
  bool may_wait_for_another_block() const { return polls_global_memory_; }

  /// How soon lanes that are about to run `instruction` should overtake spinning lanes.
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
