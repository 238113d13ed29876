#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

namespace heddle::compiler {

/// Finds the loops that may be waiting for another thread: all but those that are proved to end alone.
///
/// Another thread can change what a volatile or atomic read gives, and what a plain read gives in a loop that also has
/// a fence or a barrier. Time changes the clock. The analysis follows such values through registers, memory and
/// branches, and a loop waits if they can reach a decision to leave it.
///
/// Two kinds of loop end whatever they read: one that counts towards a bound, and the retry of a lock-free update.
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

/// Whether it retries the same exchange on the same address, as taking a lock does. This only tunes how soon lanes
/// overtake each other.
bool looks_like_lock(const llvm::Loop& loop);

}  // namespace heddle::compiler
