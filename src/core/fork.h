// Detects a fork that leaves the runtime unusable. A child that is forked while another thread is inside the runtime
// inherits that thread's locks, which nothing will ever release. The child's calls fail instead of waiting for them.
#pragma once

#include "support/floating_point.h"

namespace heddle {

/// A scope guard that marks the calling thread as inside the runtime, and sets the default floating-point mode
/// meanwhile. Throws Status::system if was_forked_during_a_call().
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

/// Makes was_forked_during_a_call() true. For a child that was forked while one of the runtime's own threads was busy.
void note_fork_during_work();

/// How many forks lie between this process and the one that loaded the runtime.
unsigned fork_depth();

}  // namespace heddle
