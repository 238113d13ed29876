// Turns a kernel's bad access or trap into a failed launch. The host's own signals go to whoever had them before.
#pragma once

#include "backends/cpu/pages.h"

namespace heddle::cpu {

/// Test frameworks install handlers of their own at any time. After this, the calling thread's next
/// arm_signal_handlers looks for that, at the cost of a system call.
void recheck_signal_handlers();
void arm_signal_handlers();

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
