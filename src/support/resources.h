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

/// The tightest limits of this process's control groups, version 1 or 2, and of those above them. A quota counts as
/// the next whole number of CPUs. `root` holds proc/ and sys/.
Resources control_group_limits(const std::string& root = "");

/// The machine's memory, or the container's if that is less.
uint64_t usable_memory_bytes();

/// A node's number in one of Slurm's lists, where "2(x3),1" gives nodes 0 to 2 two and node 3 one. A plain number is
/// such a list. The largest if `node` is null or names none of them, and 0 if the list is malformed.
uint32_t count_for_node(std::string_view list, const char* node);

/// The process's CPUs (affinity.h), within the container's quota. A rank of an MPI job gets its share of them.
uint32_t usable_cpus();

}  // namespace heddle
