// How much of the machine this process may use.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace heddle {

struct Resources {
  uint32_t cpus = UINT32_MAX;
  uint64_t memory_bytes = UINT64_MAX;
};

/// The tightest limits of this process's control groups (version 1 or 2) and of their ancestors. A CPU quota is rounded
/// up to whole CPUs. `root` is the folder that holds proc/ and sys/.
Resources control_group_limits(const std::string& root = "");

/// The machine's memory, or the container's if that is less.
uint64_t usable_memory_bytes();

/// Looks up a node's count in one of Slurm's lists. For example, "2(x3),1" gives 2 for nodes 0 to 2, and 1 for node 3.
/// A plain number is such a list too. Returns the largest count if `node` is null or out of range, and 0 if the list is
/// malformed.
uint32_t count_for_node(std::string_view list, const char* node);

/// How many CPUs the process has (affinity.h), within its control group's quota. An MPI rank gets its share of them.
uint32_t usable_cpus();

}  // namespace heddle
