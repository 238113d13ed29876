// Finds divergent barriers, which only some of a block's threads reach. A thread that has returned need not reach any.
#pragma once

#include "abi/cpu_kernel.h"
#include "check/probe.h"

namespace heddle::check {

struct Visit {
  const Site* site = nullptr;
  uint32_t thread = 0;
};

/// Tracks the barriers of one block. A thread that skips a barrier runs on before the others pass it in scalar mode,
/// and afterwards in vector mode, so both orders are checked. In each call, bit i of `lanes` stands for thread `thread
/// + i`.
class Barriers {
 public:
  explicit Barriers(const Probe& probe) : probe_(probe) {}

  void begin_block();
  void arrive(const Site& barrier, uint32_t thread, uint64_t lanes);

  /// The threads leave a barrier. Returns true if they are the first to do so.
  bool resume(uint64_t lanes);

  /// The threads write memory at a point that comes after the barrier, so they must not have skipped it.
  void rejoin(const Site& barrier, uint32_t thread, uint64_t lanes);

 private:
  /// A bit for each thread, and a spare word so that 64 bits can be accessed at any position.
  using Threads = std::array<uint64_t, cpu::kMaxBlockThreads / 64 + 1>;

  uint64_t absent(uint32_t thread, uint64_t lanes) const;
  void report_different(Visit one, Visit other) const;
  void report_skipped(Visit waiting, uint32_t thread) const;

  const Probe& probe_;
  uint32_t arrived_ = 0;
  uint32_t resuming_ = 0;
  Visit first_arrival_;
  Threads present_{};
  // The barriers that some thread has gone past without waiting, since the block last passed one.
  std::vector<Visit> left_behind_;

  Visit passed_;  // The latest barrier that the block passed. `attended_` holds the threads that were at it.
  Threads attended_{};
};

}  // namespace heddle::check
