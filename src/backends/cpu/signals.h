// Turns a kernel's bad access or trap into a failed launch. Signals from host code go to the program's own handlers.
#pragma once

#include "backends/cpu/pages.h"

namespace heddle::cpu {

/// Programs may install handlers and block signals at any time. This makes the calling thread's next FaultTrap check
/// for such changes, at the cost of a few system calls.
void recheck_signal_handlers();

/// A scope guard for running kernels. It installs Heddle's handlers in front of the program's, where they stay. During
/// its lifetime the fault signals are unblocked on the calling thread, since a fault would otherwise end the process.
class FaultTrap {
 public:
  FaultTrap();
  FaultTrap(const FaultTrap&) = delete;
  FaultTrap& operator=(const FaultTrap&) = delete;
  ~FaultTrap();

 private:
  uint32_t unblocked_ = 0;  // A bit for each signal's number.
};

struct BadAccess {
  const void* address;
  void* instruction;
  bool is_write;
};

/// Sets a function that sees each segmentation fault first. If it returns true, the access is retried.
void set_bad_access_filter(bool (*filter)(const BadAccess&));

/// An alternate signal stack for the thread that creates it, so that a stack overflow can be handled. A thread that has
/// one already keeps that.
class SignalStack {
 public:
  SignalStack();
  ~SignalStack();

  void install();

 private:
  GuardedSlots memory_;
};

}  // namespace heddle::cpu
