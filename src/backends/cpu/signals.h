// Turns a kernel's bad access or trap into a failed launch. The host's own signals go to whoever had them before.
#pragma once

#include "backends/cpu/pages.h"

namespace heddle::cpu {

/// Programs install handlers and block signals at any time. After this, the calling thread's next FaultTrap looks for
/// that, at the cost of a few system calls.
void recheck_signal_handlers();

/// Installs Heddle's handlers in front of the program's, where they stay. While it lives, the calling thread does not
/// block their signals, since a fault would then end the process.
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

/// The filter hears of each segmentation fault first. If it returns true, the access is tried again.
void set_bad_access_filter(bool (*filter)(const BadAccess&));

/// Lets the thread that makes it handle a stack overflow. A thread that has such a stack already keeps it.
class SignalStack {
 public:
  SignalStack();
  ~SignalStack();

  void install();

 private:
  GuardedSlots memory_;
};

}  // namespace heddle::cpu
