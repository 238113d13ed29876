#pragma once

#include <csignal>

#include "support/affinity.h"
#include "support/floating_point.h"

namespace heddle {

/// A new thread inherits its creator's signal mask, CPUs and floating-point mode. While this lives, the calling thread
/// has those that the runtime's threads should: it takes none of the program's signals, runs on all of the process's
/// CPUs, and has the default mode. Hold one around a call of a library that starts threads for the runtime.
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
