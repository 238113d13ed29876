// Many programs call exit from a signal handler, and their destructors then wait for the device. That would hang if the
// handler had interrupted the very thread that was running the work. So in a program that has such handlers, waiting
// threads never run commands themselves. Only the workers do, and they block signals.
#pragma once

#include <signal.h>

namespace heddle::cpu {

/// Whether the program has a handler for SIGINT, SIGTERM or a similar signal. Checking takes system calls, so a thread
/// that asks in a tight loop may get an answer that is a millisecond old.
bool program_handles_signals();

/// Blocks those signals during its lifetime, if the program was last seen to handle any. Use it briefly, while the
/// thread holds a lock that a handler's calls into the runtime would need.
class DeferredSignals {
 public:
  DeferredSignals();
  DeferredSignals(const DeferredSignals&) = delete;
  ~DeferredSignals() {
    if (is_active_) pthread_sigmask(SIG_SETMASK, &before_, nullptr);
  }

 private:
  const bool is_active_;
  sigset_t before_;
};

}  // namespace heddle::cpu
