// Writes findings and counters to the files that `heddle check` reads (abi/findings.h).
#pragma once

#include <array>
#include <functional>

#include "abi/findings.h"

namespace heddle::check {

const Options& options();
Counters& counters();

/// Identifies where a fault occurs, so that its repeats are counted and not reported again.
using ReportKey = std::array<uint64_t, 2>;

inline uint64_t number(const void* address) { return reinterpret_cast<uintptr_t>(address); }

/// Counts a fault, and returns its counter. The first time for a kind and key, it calls `describe` and records the
/// finding.
std::atomic<uint64_t>& report(Kind kind, ReportKey key, const std::function<void(Finding&)>& describe);

/// A backtrace of the host's code.
class HostStack {
 public:
  /// If `instruction` is given, the stack starts at that frame, which a signal interrupted.
  static HostStack capture(void* instruction = nullptr);

  uint64_t hash() const;
  std::vector<Frame> frames() const;

 private:
  static constexpr int kDepth = 32;

  std::vector<void*> returns_;
};

/// "1 byte" or "2 bytes".
std::string count_bytes(uint64_t bytes);

}  // namespace heddle::check
