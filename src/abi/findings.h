// The files through which `heddle check` talks to its library in the checked program. They lie in the folder that
// HEDDLE_CHECK_FOLDER names, so findings survive a crash, and the program's child processes can add theirs. Both ends
// belong to one installation and the folder lasts for one run, so the format has no version.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <vector>

#include "abi/check.h"

namespace heddle::check {

inline constexpr char kFolderVariable[] = "HEDDLE_CHECK_FOLDER";
inline constexpr char kOptionsFile[] = "/options";    // Encoded Options.
inline constexpr char kFindingsFile[] = "/findings";  // Encoded strings, each an encoded Finding.
inline constexpr char kCountersFile[] = "/counters";  // Counters, which every process maps.

struct Options {
  bool bounds_only = false;
  bool leaks = false;
  bool shuffles = false;
  uint64_t seed = 0;

  static void fields(auto& self, auto& visit) { visit(self.bounds_only, self.leaks, self.shuffles, self.seed); }
};

enum class Kind : uint8_t {
  out_of_bounds,
  misaligned,
  use_after_free,
  invalid_address,
  uninitialized,
  shared_race,
  global_race,
  stream_race,
  graph_race,
  host_race,
  host_access,
  divergent_barrier,
  warp_mask,
  kernel_failure,
  leak,
  ignored_error,
  incomplete,
};

/// A place that a finding involves: one of the conflicting accesses, or a place that explains the fault.
struct Party {
  std::string role;
  std::vector<Frame> frames;
  // The kernel's name as reports show it, and its mangled name. Both are empty unless the place is in a kernel.
  std::string kernel;
  std::string symbol;

  static void fields(auto& self, auto& visit) { visit(self.role, self.frames, self.kernel, self.symbol); }
};

struct Finding {
  Kind kind = Kind::out_of_bounds;
  std::string message;
  std::vector<Party> parties;  // The first is where it happened. In a race, the second is the other side.
  uint32_t counter = 0;

  static void fields(auto& self, auto& visit) { visit(self.kind, self.message, self.parties, self.counter); }
};

struct Counters {
  static constexpr uint32_t kMostFindings = 16 << 10;

  std::atomic<uint32_t> was_called;
  std::atomic<uint32_t> findings;  // The number of distinct findings. It may exceed kMostFindings.
  std::atomic<uint64_t> launches;
  /// Occurrences, by Finding::counter. The last entry counts all findings beyond the limit.
  std::atomic<uint64_t> counts[kMostFindings + 1];
};

}  // namespace heddle::check
