// How much of the machine this process may use.
#pragma once

#include <cstdint>
#include <string>

namespace heddle {

struct Resources {
  uint32_t cpus = UINT32_MAX;
  uint64_t memory_bytes = UINT64_MAX;
};

/// The tightest limits of this process's control groups, version 1 or 2, and of those above them. A quota counts as
/// the next whole number of CPUs. `root` holds proc/ and sys/.
Resources control_group_limits(const std::string& root = "");

/// The machine's memory, or the container's if that is less.
uint64_t usable_memory_bytes();

/// The CPUs in the affinity mask and within the container's quota. A rank of an MPI job gets its share of them.
uint32_t usable_cpus();

}  // namespace heddle
