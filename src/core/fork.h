// A child that is forked while another thread is inside the runtime inherits that thread's locks, which nothing will
// ever release. Its calls fail instead of waiting for them.
#pragma once

#include "support/floating_point.h"

namespace heddle {

/// Marks the calling thread as inside the runtime, where the program's floating-point mode does not hold.
/// Throws Status::system if was_forked_during_a_call().
class RuntimeCall {
 public:
  RuntimeCall();
  RuntimeCall(const RuntimeCall&) = delete;
  RuntimeCall& operator=(const RuntimeCall&) = delete;
  ~RuntimeCall();

 private:
  const DefaultFloatingPoint mode_;
};

bool was_forked_during_a_call();

/// For a child whose parent had a thread of the runtime's own at work, which comes to the same thing.
void note_fork_during_work();

/// How many forks lie between this process and the one that loaded the runtime.
unsigned fork_depth();

}  // namespace heddle
