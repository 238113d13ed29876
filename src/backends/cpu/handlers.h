// Many programs call exit from a signal handler, and their destructors then wait for the device. That would hang if the
// handler had interrupted the very thread that was running the work. So a program that has such handlers has all its
// work run by the workers, which take no signals.
#pragma once

#include <signal.h>

namespace heddle::cpu {

/// Whether the program handles a signal that asks it to stop. Looking takes system calls, so a thread that asks in a
/// tight loop may get an answer that is a millisecond old.
bool program_handles_signals();

/// While it lasts, those signals wait, if the program was last seen to handle any. It is for a brief stretch in which
/// the thread holds what a handler's calls would need.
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
