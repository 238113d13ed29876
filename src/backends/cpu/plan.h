// Runs graphs on the CPU. A plan splits the graph into chains, which fork and join only at their ends, so that one
// thread runs a chain with no bookkeeping between its commands:
//
//    A ──► B ─┬─► C ──► D ─┬─► F      The chains are AB, CD, E and F. The queue's runner runs AB, then
//             └─► E ───────┘          takes CD and offers E to the workers. F is ready when both have ended.
#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "backends/cpu/command_runner.h"
#include "backends/cpu/workers.h"

namespace heddle::cpu {

struct Plan final : backend::Plan {
  struct Chain {
    std::vector<Command> commands;
    std::vector<uint32_t> dependents;
  };

  explicit Plan(std::span<const backend::PlanStep> steps);

  std::vector<Chain> chains;
  std::vector<uint32_t> dependency_counts;  // For each chain, how many chains it waits for.
  bool needs_worker = false;
  bool may_print = false;
};

/// One launch of a plan. The queue's runner takes chains as they become ready, and so do workers if there are several.
class PlanRun final : public Runnable, public std::enable_shared_from_this<PlanRun> {
 public:
  PlanRun(std::shared_ptr<const Plan> plan, CommandRunner runner);

  /// Called by the queue's runner, which runs ready chains for as long as it can. Returns true if the whole graph has
  /// run. Otherwise the thread that finishes the last chain calls `resume`, and this object may be gone by then.
  bool lead(Role role, std::function<void()> resume);

  bool claim() override;
  void run() override;
  bool is_spent() const override { return unfinished_ == 0; }

 private:
  using Lock = std::unique_lock<std::mutex>;

  struct Cursor {
    uint32_t chain = 0;
    uint32_t next_command = 0;
  };

  /// Runs the first ready chain. Returns false if it stopped at a command that only a worker may run.
  bool run_next(Lock& lock, Role role);
  void offer_to_workers(Lock& lock);

  const std::shared_ptr<const Plan> plan_;
  const CommandRunner runner_;
  std::atomic<bool> is_posted_ = false;
  std::atomic<size_t> ready_count_ = 0;
  std::atomic<size_t> unfinished_;

  std::mutex mutex_;
  std::vector<uint32_t> blockers_;
  std::deque<Cursor> ready_;
  std::function<void()> resume_;
};

}  // namespace heddle::cpu
