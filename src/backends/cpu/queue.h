#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <variant>

#include "backends/cpu/backlog.h"
#include "backends/cpu/plan.h"
#include "core/backend/queue.h"
#include "core/queue/exit_wait.h"

namespace heddle::cpu {

class Device;
class QueueFence;

/// A CPU queue, which owns no thread. While it has work, one thread at a time is its *runner*: either a worker, or a
/// program's thread that would otherwise just wait for it. When it reaches a wait for another queue, it is *parked*: it
/// gives up its runner, and is posted to the workers again when the wait is over.
class Queue final : public backend::Queue, public Runnable, public std::enable_shared_from_this<Queue> {
 public:
  Queue(Device& device, Level urgency) : Runnable(urgency), device_(device) {}

  void submit(Command&& command) override;
  void launch(const std::shared_ptr<backend::Plan>& plan) override;
  std::shared_ptr<Fence> record(bool timed) override;
  void wait(const std::shared_ptr<Fence>& fence) override;
  void synchronize() override;
  bool is_idle() override;

  bool claim() override;
  void run() override;
  bool is_spent() const override { return is_done(submitted_); }

 private:
  friend class QueueFence;

  // `ready` means that it has work and no runner. A parked queue stays `taken`.
  enum class State : uint8_t { idle, ready, taken };
  enum class Outcome : uint8_t { finished, needs_worker, parked };

  struct Await {
    std::shared_ptr<QueueFence> fence;
  };
  struct Stamp {
    std::shared_ptr<QueueFence> fence;
  };
  using Entry = std::variant<std::monostate, Command, std::shared_ptr<const Plan>, Await, Stamp>;

  /// Appends an entry and returns its ticket. Tickets count from 1, so an entry is done when `completed_` reaches its
  /// ticket.
  uint64_t push(auto&& work, bool needs_worker = false);
  uint64_t append(auto&& work);
  bool is_done(uint64_t ticket) const { return completed_ >= ticket; }
  void wait_for(uint64_t ticket);
  void sleep_until_done(uint64_t ticket);
  bool wake_at(uint64_t ticket);
  bool resume_when_done(uint64_t ticket, std::shared_ptr<Queue> parked);
  void wake_waiters();

  bool change_state(State from, State to);
  void post();
  void hand_over();
  bool should_yield(uint64_t entries_run) const;
  Outcome drain(Role role, uint64_t last_ticket);
  Outcome run_entry(Entry& entry, Role role);
  Outcome run_plan(const std::shared_ptr<const Plan>& plan, Role role);
  CommandRunner runner() const { return {device_, level, listener.get()}; }

  Device& device_;
  ExitWait exit_wait_;

  // The submitters' side, then the runner's, on cache lines of their own.
  std::mutex push_mutex_;
  uint64_t known_completed_ = 0;
  std::atomic<uint64_t> submitted_ = 0;
  std::atomic<State> state_ = State::idle;
  std::atomic<bool> is_posted_ = false;
  Backlog<Entry> backlog_;
  std::atomic<uint64_t> completed_ = 0;
  std::atomic<uint64_t> next_wake_ = UINT64_MAX;
  bool has_run_plan_ = false;  // The front entry is a plan that other threads finished while the queue was parked.

  std::atomic<uint32_t> sleepers_ = 0;
  // A futex. A condition variable would hang if a signal handler interrupted one wait on it and began another.
  std::atomic<uint32_t> wakings_ = 0;
  std::mutex parked_mutex_;
  std::multimap<uint64_t, std::shared_ptr<Queue>> parked_;  // Other queues, by the ticket that they wait for.
};

}  // namespace heddle::cpu
