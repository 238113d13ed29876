// Decides when the checker runs commands. A command normally runs inside the call that submits it, so that the memory
// it touches is guarded before the host can race with it. Having run does not order it with anything: only the
// program's waits do, in the timeline.
//
// A command that may be waiting for the host runs on another thread, and the host goes on if it does not end soon. With
// --shuffle, commands that touch no host memory are held back, and run in a random order that their waits allow.
#pragma once

#include <condition_variable>
#include <random>
#include <set>

#include "backends/cpu/device.h"
#include "check/memory.h"
#include "check/timeline.h"

namespace heddle::check {

struct Operation;
using Operations = std::vector<std::shared_ptr<Operation>>;

/// A command to run, or just a point in a queue. `record` is null unless it accesses memory.
struct Operation {
  cpu::Device* device = nullptr;
  Command command;
  std::shared_ptr<Record> record;
  Clock clock;

  // Under the scheduler's lock.
  uint64_t number = 0;
  size_t blockers = 0;
  Operations dependents;
  bool is_done = false;
  uint64_t done_ns = 0;
};

/// Whether the thread is in a queue's host call. Only the runtime itself may submit work from there.
inline thread_local bool is_in_host_call = false;

class Scheduler {
 public:
  static Scheduler& instance();

  void add(const std::shared_ptr<Operation>& operation, const Operations& after);

  /// Runs ready operations until `until` (which may be null) is done or none is ready. Returns whether `until` is done.
  bool advance(const Operation* until);

  void wait(const Operation& operation);
  bool may_hold_back(const Command& command);

  /// Removes the region once the commands that were submitted before this have run.
  void remove_in_order(std::shared_ptr<Region> region);

 private:
  using Lock = std::unique_lock<std::mutex>;

  void run_ready(Lock& lock, const Operation* until);
  void run(Lock& lock, Operation& operation);
  void remove_regions();

  std::mutex mutex_;
  std::condition_variable changed_;
  uint64_t added_ = 0;
  std::set<uint64_t> unfinished_;
  std::deque<std::shared_ptr<Operation>> ready_;
  std::deque<std::pair<uint64_t, std::shared_ptr<Region>>> to_remove_;
  std::mt19937_64 random_{options().seed};
  std::shared_ptr<const void> host_thread_;  // Reserved for the operations that may wait.
};

}  // namespace heddle::check
