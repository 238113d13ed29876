// Finds spin loops: the loops that may be waiting for another thread.
#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

namespace heddle::compiler {

/// A loop may wait unless it is proved to end without help from another thread.
///
/// Another thread can change the result of a volatile or atomic read, and of a plain read in a loop that also has a
/// fence or a barrier. The clock changes too. The analysis follows such values through registers, memory and branches,
/// and a loop may wait if they can reach one of its exit conditions.
///
/// Two kinds of loop end whatever they read: one that counts towards a bound, and the retry loop of a lock-free update.
/// With a volatile `v`:
///
///     while (*v == 0) {}                                       // may wait: the read decides the exit
///     for (i = 0; i < n; ++i) sum += v[i];                     // does not: the reads never reach the exit
///     do old = *p; while (atomicCAS(p, old, 2 * old) != old);  // does not: it fails only if another succeeds
class Waits {
 public:
  explicit Waits(llvm::Module& module);

  bool may_wait(const llvm::Loop& loop, const llvm::DominatorTree& dominators) const;

  /// Whether the function, or one that it calls, reads something that another thread may change.
  bool polls(const llvm::Function& function) const { return polling_.contains(&function); }

 private:
  bool is_poll(const llvm::Instruction& instruction) const;
  bool refreshes_memory(const llvm::Instruction& instruction) const;

  llvm::DenseSet<const llvm::Function*> polling_;
};

/// Whether the loop retries the same atomic exchange on the same address, as taking a lock does. This is a heuristic,
/// which only tunes how soon lanes overtake each other, and whether a CPU starts in scalar mode.
bool looks_like_lock(const llvm::Loop& loop);

}  // namespace heddle::compiler
