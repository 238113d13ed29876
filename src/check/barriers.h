// Finds the barriers that only a part of a block reaches. A thread that has returned is not missed.
#pragma once

#include "abi/cpu_kernel.h"
#include "check/probe.h"

namespace heddle::check {

struct Visit {
  const Site* site = nullptr;
  uint32_t thread = 0;
};

/// Fibers that go round a barrier do so before the others pass it, and vector lanes afterwards. Both are caught.
/// `lanes` are the threads from `thread` on.
class Barriers {
 public:
  explicit Barriers(const Probe& probe) : probe_(probe) {}

  void begin_block();
  void arrive(const Site& barrier, uint32_t thread, uint64_t lanes);

  /// True for the first threads to leave a barrier.
  bool resume(uint64_t lanes);

  /// The threads write something that comes after the barrier.
  void rejoin(const Site& barrier, uint32_t thread, uint64_t lanes);

 private:
  /// A bit for each, and a word to spare.
  using Threads = std::array<uint64_t, cpu::kMaxBlockThreads / 64 + 1>;

  uint64_t absent(uint32_t thread, uint64_t lanes) const;
  void report_different(Visit one, Visit other) const;
  void report_skipped(Visit waiting, uint32_t thread) const;

  const Probe& probe_;
  uint32_t arrived_ = 0;
  uint32_t resuming_ = 0;
  Visit first_arrival_;
  Threads present_{};
  std::vector<Visit> left_behind_;  // Barriers, since the latest that was passed.

  Visit passed_;  // The latest, with its threads.
  Threads attended_{};
};

}  // namespace heddle::check
