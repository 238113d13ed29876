// Which CPUs the process was given, as opposed to those that one of its threads has bound itself to.
#pragma once

#include <sched.h>
#include <sys/types.h>

#include <array>
#include <cstddef>
#include <cstdint>

namespace heddle {

class CpuSet {
 public:
  /// The affinity mask of a thread, or of the calling one for 0. Empty if there is no such thread.
  static CpuSet of_thread(pid_t thread = 0);

  /// The CPUs that taskset, MPI or Slurm gave the process when it started, and any that the calling thread has gained
  /// since. It does not shrink when OpenMP or sched_setaffinity binds a thread to fewer.
  static CpuSet of_process();

  uint32_t count() const { return CPU_COUNT_S(sizeof sets_, sets_.data()); }
  void add(size_t cpu) { CPU_SET_S(cpu, sizeof sets_, sets_.data()); }
  void add(const CpuSet& other) { CPU_OR_S(sizeof sets_, sets_.data(), sets_.data(), other.sets_.data()); }
  bool operator==(const CpuSet& other) const { return CPU_EQUAL_S(sizeof sets_, sets_.data(), other.sets_.data()); }

  /// Linux ignores any CPUs that the control group no longer has.
  void bind_this_thread() const { sched_setaffinity(0, sizeof sets_, sets_.data()); }

 private:
  static constexpr size_t kMaxCpus = 8192;

  std::array<cpu_set_t, kMaxCpus / CPU_SETSIZE> sets_{};
};

}  // namespace heddle
