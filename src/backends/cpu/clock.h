#pragma once

#include <time.h>

#include <cstdint>

#include "backends/cpu/x86.h"

namespace heddle::cpu {

inline uint64_t steady_ns() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * uint64_t{1'000'000'000} + now.tv_nsec;
}

/// Busy-waits for about that long at most, and returns whether `condition` became true.
bool spin_until(uint64_t nanoseconds, auto condition) {
  if (condition()) return true;
  for (const uint64_t deadline = steady_ns() + nanoseconds; steady_ns() < deadline;) {
    for (int turn = 0; turn < 4; ++turn) {
      relax();
      if (condition()) return true;
    }
  }
  return false;
}

}  // namespace heddle::cpu
