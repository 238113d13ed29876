#pragma once

#include <csignal>

#include "support/affinity.h"
#include "support/floating_point.h"

namespace heddle {

/// A new thread inherits its creator's signal mask, CPU affinity and floating-point mode. While this object lives, the
/// calling thread has the state that the runtime's threads need: asynchronous signals are blocked, it may run on all of
/// the process's CPUs, and it has the default mode. Hold one around any library call that starts threads.
class NeutralThread {
 public:
  NeutralThread();
  NeutralThread(const NeutralThread&) = delete;
  NeutralThread& operator=(const NeutralThread&) = delete;
  ~NeutralThread();

 private:
  const DefaultFloatingPoint mode_;
  const CpuSet own_cpus_ = CpuSet::of_thread();
  bool was_bound_ = false;
  sigset_t own_signals_{};
};

}  // namespace heddle
