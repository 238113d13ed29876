#include "backends/cpu/queue.h"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <climits>
#include <thread>

#include "backends/cpu/clock.h"
#include "backends/cpu/device.h"
#include "backends/cpu/handlers.h"
#include "backends/cpu/kernel.h"
#include "backends/cpu/signals.h"
#include "support/floating_point.h"
#include "support/settings.h"

namespace heddle::cpu {
namespace {

constexpr uint64_t kMaxBacklog = 4096;
constexpr uint64_t kEntriesPerTurn = 16;
constexpr uint64_t kWaitSpinNs = 30'000;
constexpr std::chrono::microseconds kPollWithNoWorker{100};

std::atomic<uint32_t> waiters = 0;

}  // namespace

class QueueFence final : public Fence {
 public:
  explicit QueueFence(std::shared_ptr<Queue> owner) : queue(std::move(owner)) {}

  backend::Device& device() const override { return queue->device_; }

  bool is_done() override {
    const bool done = queue->is_done(ticket);
    device().fault().check();
    return done;
  }

  void wait() override {
    queue->wait_for(ticket);
    device().fault().check();
  }

  uint64_t time_ns() override { return reached_ns; }

  const std::shared_ptr<Queue> queue;
  uint64_t ticket = 0;
  uint64_t reached_ns = 0;
};

uint64_t Queue::push(auto&& work, bool needs_worker) {
  const bool has_worker = device_.workers().has_thread();
  require(has_worker || !needs_worker, Status::system, "the system cannot start a thread for the host's work");
  const uint64_t ticket = append(std::forward<decltype(work)>(work));
  if (!has_worker) wait_for(ticket);  // Nothing else would run it.
  return ticket;
}

uint64_t Queue::append(auto&& work) {
  for (;; wait_for(submitted_ - kMaxBacklog / 2)) {
    const DeferredSignals deferred;
    std::unique_lock lock(push_mutex_);
    if (submitted_ - known_completed_ >= kMaxBacklog && submitted_ - (known_completed_ = completed_) >= kMaxBacklog) {
      device_.fault().check();
      continue;
    }
    const uint64_t ticket = submitted_ + 1;
    backlog_.slot_to_fill(ticket - 1) = std::forward<decltype(work)>(work);
    submitted_ = ticket;
    lock.unlock();
    if (change_state(State::idle, State::ready)) post();
    return ticket;
  }
}

void Queue::submit(Command&& command) {
  const bool is_for_worker = needs_worker(command);
  if (may_print(command)) exit_wait_.include(*this);
  push(std::move(command), is_for_worker);
}

void Queue::launch(const std::shared_ptr<backend::Plan>& plan) {
  if (static_cast<const Plan&>(*plan).may_print) exit_wait_.include(*this);
  push(std::static_pointer_cast<const Plan>(plan), static_cast<const Plan&>(*plan).needs_worker);
}

std::shared_ptr<Fence> Queue::record(bool timed) {
  auto fence = std::make_shared<QueueFence>(shared_from_this());
  fence->ticket = submitted_;
  if (timed && is_done(fence->ticket)) {
    fence->reached_ns = steady_ns();
  } else if (timed) {
    fence->ticket = push(Stamp{fence});
  }
  return fence;
}

void Queue::wait(const std::shared_ptr<Fence>& fence) {
  const auto& awaited = static_cast<const QueueFence&>(*fence);
  if (awaited.queue.get() == this || awaited.queue->is_done(awaited.ticket)) return;
  push(Await{std::static_pointer_cast<QueueFence>(fence)});
}

void Queue::synchronize() {
  wait_for(submitted_);
  device_.fault().check();
}

bool Queue::is_idle() {
  const bool done = is_done(submitted_);
  device_.fault().check();
  return done;
}

void Queue::wait_for(uint64_t ticket) {
  if (is_done(ticket) || fail_interrupted_command()) return;
  const bool has_worker = device_.workers().has_thread();
  const bool may_help = !has_worker || !program_handles_signals();
  if (!may_help) device_.workers().hurry();
  uint64_t left_to_worker = UINT64_MAX;
  const auto can_help = [&] { return may_help && state_ == State::ready && completed_ != left_to_worker; };
  const auto has_news = [&] { return is_done(ticket) || can_help(); };
  // With more waiters than cores, one that spins only takes time from the work that it waits for.
  const uint64_t spin_ns = ++waiters <= settings().threads ? kWaitSpinNs : 0;
  while (!is_done(ticket)) {
    if (!spin_until(spin_ns, has_news)) {
      has_worker ? sleep_until_done(ticket) : std::this_thread::sleep_for(kPollWithNoWorker);
    } else if (can_help() && !is_done(ticket) && change_state(State::ready, State::taken) &&
               drain(Role::waiter, ticket) == Outcome::needs_worker) {
      left_to_worker = completed_;
    }
  }
  --waiters;
}

void Queue::sleep_until_done(uint64_t ticket) {
  ++sleepers_;
  const uint32_t wakings = wakings_;
  if (wake_at(ticket)) syscall(SYS_futex, &wakings_, FUTEX_WAIT_PRIVATE, wakings, nullptr);
  --sleepers_;
}

/// Asks the runner to wake waiters when it reaches the ticket. Returns false if the ticket is done already.
bool Queue::wake_at(uint64_t ticket) {
  // Publish the ticket before checking progress, so that either the runner sees the ticket or this sees the progress.
  for (uint64_t next = next_wake_; ticket < next && !next_wake_.compare_exchange_weak(next, ticket);) {
  }
  return !is_done(ticket);
}

/// Parks another queue until the ticket is done. Returns false, without parking it, if the ticket is done already.
bool Queue::resume_when_done(uint64_t ticket, std::shared_ptr<Queue> parked) {
  if (is_done(ticket)) return false;
  const std::lock_guard lock(parked_mutex_);
  if (!wake_at(ticket)) return false;
  parked_.emplace(ticket, std::move(parked));
  return true;
}

void Queue::wake_waiters() {
  {
    const std::lock_guard lock(parked_mutex_);
    while (!parked_.empty() && is_done(parked_.begin()->first)) parked_.extract(parked_.begin()).mapped()->hand_over();
    next_wake_ = parked_.empty() ? UINT64_MAX : parked_.begin()->first;
  }
  ++wakings_;
  if (sleepers_ != 0) syscall(SYS_futex, &wakings_, FUTEX_WAKE_PRIVATE, INT_MAX);
}

bool Queue::change_state(State from, State to) { return state_ == from && state_.compare_exchange_strong(from, to); }

void Queue::post() {
  if (!is_posted_ && !is_posted_.exchange(true)) device_.workers().post(shared_from_this());
}

void Queue::hand_over() {
  state_ = State::ready;
  post();
}

bool Queue::claim() {
  is_posted_ = false;
  return change_state(State::ready, State::taken);
}

void Queue::run() { drain(Role::worker, submitted_); }

/// A worker yields to a queue of higher priority at once, and to one of the same priority after kEntriesPerTurn
/// entries.
bool Queue::should_yield(uint64_t entries_run) const {
  const Workers& workers = device_.workers();
  return entries_run >= kEntriesPerTurn ? workers.has_waiting(level) : level != 0 && workers.has_waiting(level - 1);
}

/// Runs entries up to `last_ticket`, or until the queue must yield or park. The caller has made itself the runner, and
/// no longer is on return.
Queue::Outcome Queue::drain(Role role, uint64_t last_ticket) {
  const uint64_t first = completed_;
  uint64_t done = first;
  const DefaultFloatingPoint mode;
  recheck_signal_handlers();
  while (done < last_ticket) {
    if (role == Role::worker && done != first && should_yield(done - first)) break;
    Entry& entry = backlog_.filled_slot(done);
    if (const Outcome outcome = run_entry(entry, role); outcome != Outcome::finished) {
      if (outcome == Outcome::needs_worker) hand_over();
      return outcome;
    }
    entry = std::monostate();  // Drop the entry before counting it, so that a waiter finds its memory released.
    completed_ = ++done;
    if (done >= next_wake_) wake_waiters();
  }
  state_ = State::idle;
  // A submitter that saw the queue still taken did not post it, so this thread must.
  if (submitted_ != done && change_state(State::idle, State::ready)) post();
  return Outcome::finished;
}

Queue::Outcome Queue::run_entry(Entry& entry, Role role) {
  if (const auto* command = std::get_if<Command>(&entry)) {
    if (role != Role::worker && needs_worker(*command)) return Outcome::needs_worker;
    if (listener) listener->advance();
    runner().run(*command, role);
  } else if (const auto* plan = std::get_if<std::shared_ptr<const Plan>>(&entry)) {
    if (!std::exchange(has_run_plan_, false)) return run_plan(*plan, role);
  } else if (const auto* await = std::get_if<Await>(&entry)) {
    // Once this queue is parked, another runner may take it and drop the entry.
    const std::shared_ptr<Queue> other = await->fence->queue;
    if (other->resume_when_done(await->fence->ticket, shared_from_this())) return Outcome::parked;
  } else {
    std::get<Stamp>(entry).fence->reached_ns = steady_ns();
  }
  return Outcome::finished;
}

Queue::Outcome Queue::run_plan(const std::shared_ptr<const Plan>& plan, Role role) {
  const CommandRunner commands = runner();
  if (listener) {
    listener->advance();
    listener->finished(listener->starting({}));  // The launch begins here, even if it has no commands.
  }
  if (plan->chains.size() == 1 && (role == Role::worker || !plan->needs_worker)) {
    for (const Command& command : plan->chains.front().commands) commands.run(command, role);
    return Outcome::finished;
  }
  const auto resume = [self = shared_from_this()] {
    self->has_run_plan_ = true;
    self->hand_over();
  };
  return std::make_shared<PlanRun>(plan, commands)->lead(role, resume) ? Outcome::finished : Outcome::parked;
}

}  // namespace heddle::cpu
