#include "support/resources.h"

#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <fstream>
#include <optional>
#include <sstream>

#include "support/affinity.h"
#include "support/descriptor.h"
#include "support/format.h"

namespace heddle {
namespace {

/// The variables by which Open MPI, MPICH and its derivatives, MVAPICH and Slurm give the number of ranks on this
/// machine.
constexpr const char* kLocalRankCounts[] = {"OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS",
                                            "MV2_COMM_WORLD_LOCAL_SIZE", "SLURM_STEP_TASKS_PER_NODE"};

/// Empty if there is no such file.
std::string contents(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return std::move(text).str();
}

/// "max", -1 and a missing file all mean that there is no limit.
void apply_limits_of(const std::string& group, Resources& limits) {
  for (const char* name : {"/memory.max", "/memory.limit_in_bytes"}) {
    int64_t bytes = 0;
    if (std::ifstream(group + name) >> bytes && bytes > 0)
      limits.memory_bytes = std::min<uint64_t>(limits.memory_bytes, bytes);
  }
  std::istringstream words(contents(group + "/cpu.max") + contents(group + "/cpu.cfs_quota_us") +
                           contents(group + "/cpu.cfs_period_us"));
  int64_t quota = 0, period = 0;
  if (words >> quota >> period && quota > 0 && period > 0)
    limits.cpus = std::min<int64_t>(limits.cpus, (quota - 1) / period + 1);
}

/// Finds the MPI launcher: the nearest ancestor process that lacks the variable, which skips any wrapper scripts.
pid_t launcher_that_set(const char* variable) {
  pid_t process = getppid();
  while (process > 1 && contents(format("/proc/{}/environ", process)).find(variable) != std::string::npos) {
    const std::string status = contents(format("/proc/{}/status", process));
    constexpr std::string_view kParent = "\nPPid:";
    const size_t at = status.find(kParent);
    if (at == std::string::npos) break;
    process = static_cast<pid_t>(std::strtol(status.c_str() + at + kParent.size(), nullptr, 10));
  }
  return process;
}

}  // namespace

Resources control_group_limits(const std::string& root) {
  const StandardStreamsReserved reserved;
  Resources limits;
  std::ifstream groups(root + "/proc/self/cgroup");
  for (std::string id, controllers, path;
       std::getline(groups, id, ':') && std::getline(groups, controllers, ':') && std::getline(groups, path);) {
    if (!controllers.empty() && controllers != "memory" && controllers.find("cpu") == std::string::npos) continue;
    // Try every prefix of the path, since a container may see its own group at the mount point, with none of the path's
    // folders.
    const std::string mount = format("{}/sys/fs/cgroup/{}", root, controllers);
    for (size_t end = path.size(); end != std::string::npos; end = path.rfind('/')) {
      path.resize(end);
      apply_limits_of(mount + path, limits);
    }
  }
  return limits;
}

uint64_t usable_memory_bytes() {
  return std::min<uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE), control_group_limits().memory_bytes);
}

uint32_t count_for_node(std::string_view list, const char* node) {
  const auto take = [](std::string_view& text, std::string_view prefix) {
    const bool has_it = text.starts_with(prefix);
    if (has_it) text.remove_prefix(prefix.size());
    return has_it;
  };
  const auto take_number = [](std::string_view& text) -> std::optional<uint32_t> {
    uint32_t number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    text = {end, text.end()};
    return error == std::errc() ? std::optional(number) : std::nullopt;
  };
  std::string_view node_text = node != nullptr ? node : "";
  const std::optional<uint32_t> wanted = take_number(node_text);
  uint32_t largest = 0;
  uint64_t nodes = 0;
  do {
    const std::optional<uint32_t> count = take_number(list);
    const bool repeats = take(list, "(x");
    const std::optional<uint32_t> times = repeats ? take_number(list) : 1;
    if (!count || !times || (repeats && !take(list, ")"))) return 0;
    nodes += *times;
    if (wanted && *wanted < nodes) return *count;
    largest = std::max(largest, *count);
  } while (take(list, ","));
  return largest;
}

uint32_t usable_cpus() {
  const StandardStreamsReserved reserved;
  const uint32_t own = std::max(CpuSet::of_process().count(), 1U);
  const uint32_t quota = control_group_limits().cpus;
  for (const char* variable : kLocalRankCounts) {
    const char* value = std::getenv(variable);
    const uint32_t ranks = value != nullptr ? count_for_node(value, std::getenv("SLURM_NODEID")) : 0;
    if (ranks == 0) continue;
    // Ranks may be bound to CPUs of their own, or share a socket, or share all that the launcher has.
    const uint32_t job = std::min(std::max(own, CpuSet::of_thread(launcher_that_set(variable)).count()), quota);
    return std::clamp<uint32_t>(job / ranks, 1, own);
  }
  return std::min(own, quota);
}

}  // namespace heddle
