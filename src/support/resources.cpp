#include "support/resources.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "support/format.h"

namespace heddle {
namespace {

constexpr size_t kMaxCpus = 4096;

/// How Open MPI, MPICH with its kin, MVAPICH and Slurm tell a rank how many ranks its machine has.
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

uint32_t cpus_of(pid_t process) {
  cpu_set_t sets[kMaxCpus / CPU_SETSIZE];
  return sched_getaffinity(process, sizeof sets, sets) == 0 ? CPU_COUNT_S(sizeof sets, sets) : 1;
}

/// The nearest ancestor that lacks the variable, and so is no script around the rank.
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
  Resources limits;
  std::ifstream groups(root + "/proc/self/cgroup");
  for (std::string id, controllers, path;
       std::getline(groups, id, ':') && std::getline(groups, controllers, ':') && std::getline(groups, path);) {
    if (!controllers.empty() && controllers != "memory" && controllers.find("cpu") == std::string::npos) continue;
    // A container may see its own group at the mount point, and none of the folders in the path.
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

uint32_t usable_cpus() {
  const uint32_t own = cpus_of(0);
  const uint32_t quota = control_group_limits().cpus;
  for (const char* variable : kLocalRankCounts) {
    const char* value = std::getenv(variable);
    const long ranks = value != nullptr ? std::strtol(value, nullptr, 10) : 0;
    if (ranks < 1) continue;
    // Ranks may be bound to CPUs of their own, or share a socket, or share all that the launcher has.
    const uint32_t job = std::min(std::max(own, cpus_of(launcher_that_set(variable))), quota);
    return std::clamp<uint32_t>(job / ranks, 1, own);
  }
  return std::min(own, quota);
}

}  // namespace heddle
