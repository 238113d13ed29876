#include "backends/cpu/queue.h"

#include <algorithm>

#include "backends/cpu/clock.h"
#include "backends/cpu/device.h"
#include "backends/cpu/launch.h"
#include "backends/cpu/signals.h"
#include "backends/cpu/transfer.h"
#include "support/settings.h"

namespace heddle::cpu {
namespace {

constexpr uint64_t kMaxBacklog = 4096;
constexpr uint64_t kEntriesPerTurn = 16;  // Before a worker lets another queue go first.
constexpr uint64_t kWaitSpinNs = 30'000;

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

Plan::Plan(std::span<const backend::PlanStep> steps) {
  commands.reserve(steps.size());
  for (const backend::PlanStep& step : steps) {
    if (!std::holds_alternative<Marker>(step.command->work)) commands.push_back(*step.command);
  }
}

uint64_t Queue::push(auto&& work) {
  std::unique_lock lock(push_mutex_);
  while (submitted_ - known_completed_ >= kMaxBacklog && submitted_ - (known_completed_ = completed_) >= kMaxBacklog) {
    const uint64_t half_way = submitted_ - kMaxBacklog / 2;
    lock.unlock();
    wait_for(half_way);
    lock.lock();
  }
  const uint64_t ticket = submitted_ + 1;
  backlog_.slot_to_fill(ticket - 1) = std::forward<decltype(work)>(work);
  submitted_ = ticket;
  lock.unlock();
  if (change_state(State::idle, State::ready)) post();
  return ticket;
}

void Queue::submit(Command&& command) { push(std::move(command)); }

void Queue::launch(const std::shared_ptr<backend::Plan>& plan) { push(std::static_pointer_cast<const Plan>(plan)); }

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
  if (is_done(ticket)) return;
  uint64_t left_to_worker = UINT64_MAX;
  const auto can_help = [&] { return state_ == State::ready && completed_ != left_to_worker; };
  const auto has_news = [&] { return is_done(ticket) || can_help(); };
  // With more waiters than cores, one that spins only takes time from the work that it waits for.
  const uint64_t spin_ns = ++waiters <= settings().threads ? kWaitSpinNs : 0;
  while (spin_until(spin_ns, has_news) && !is_done(ticket)) {
    if (change_state(State::ready, State::taken) && drain(Runner::waiter, ticket) == Outcome::needs_worker) {
      left_to_worker = completed_;
    }
  }
  if (!is_done(ticket)) sleep_until_done(ticket);
  --waiters;
}

void Queue::sleep_until_done(uint64_t ticket) {
  std::unique_lock lock(wake_mutex_);
  woken_.wait(lock, [&] {
    // Either the runner sees this, or this sees the runner's progress.
    next_wake_ = std::min<uint64_t>(next_wake_, ticket);
    return is_done(ticket);
  });
}

/// False if the ticket is done already.
bool Queue::resume_when_done(uint64_t ticket, std::shared_ptr<Queue> parked) {
  if (is_done(ticket)) return false;
  const std::lock_guard lock(wake_mutex_);
  next_wake_ = std::min<uint64_t>(next_wake_, ticket);
  if (is_done(ticket)) return false;
  parked_.emplace(ticket, std::move(parked));
  return true;
}

void Queue::wake_waiters() {
  {
    const std::lock_guard lock(wake_mutex_);
    while (!parked_.empty() && is_done(parked_.begin()->first)) parked_.extract(parked_.begin()).mapped()->hand_over();
    next_wake_ = parked_.empty() ? UINT64_MAX : parked_.begin()->first;
  }
  woken_.notify_all();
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

void Queue::run() { drain(Runner::worker, submitted_); }

/// The caller has taken the queue, and no longer has it on return.
Queue::Outcome Queue::drain(Runner runner, uint64_t last_ticket) {
  const uint64_t first = completed_;
  uint64_t done = first;
  recheck_signal_handlers();
  while (done < last_ticket) {
    if (runner == Runner::worker && done - first >= kEntriesPerTurn && device_.workers().has_tasks()) break;
    Entry& entry = backlog_.filled_slot(done);
    if (const Outcome outcome = run_entry(entry, runner); outcome != Outcome::finished) {
      if (outcome == Outcome::needs_worker) hand_over();
      return outcome;
    }
    entry = std::monostate();  // First, so that a waiter finds its memory released.
    completed_ = ++done;
    if (done >= next_wake_) wake_waiters();
  }
  state_ = State::idle;
  // A submitter that still saw the queue taken has left its work to this thread.
  if (submitted_ != done && change_state(State::idle, State::ready)) post();
  return Outcome::finished;
}

Queue::Outcome Queue::run_entry(Entry& entry, Runner runner) {
  if (const auto* command = std::get_if<Command>(&entry)) return run_command(*command, runner);
  if (const auto* plan = std::get_if<std::shared_ptr<const Plan>>(&entry)) {
    for (const std::vector<Command>& commands = (*plan)->commands; plan_position_ < commands.size(); ++plan_position_) {
      if (run_command(commands[plan_position_], runner) != Outcome::finished) return Outcome::needs_worker;
    }
    plan_position_ = 0;
    if (listener && (*plan)->commands.empty()) {  // A listener counts launches, so it hears of this one as a marker.
      listener->starting({}, false);
      listener->finished();
    }
  } else if (const auto* await = std::get_if<Await>(&entry)) {
    // Once this queue is parked, another runner may take it and drop the entry.
    const std::shared_ptr<Queue> other = await->fence->queue;
    if (other->resume_when_done(await->fence->ticket, shared_from_this())) return Outcome::parked;
  } else {
    std::get<Stamp>(entry).fence->reached_ns = steady_ns();
  }
  return Outcome::finished;
}

Queue::Outcome Queue::run_command(const Command& command, Runner runner) noexcept {
  Workers& workers = device_.workers();
  const auto* call = std::get_if<HostCall>(&command.work);
  const auto* routine = std::get_if<LibraryCall>(&command.work);
  if ((call || routine) && runner != Runner::worker) return Outcome::needs_worker;
  if (listener) listener->starting(command, plan_position_ != 0);
  if (call) {
    workers.call_out(call->function);
    recheck_signal_handlers();
  } else if (device_.fault().is_raised()) {
    return Outcome::finished;
  } else if (routine) {
    workers.call_out(routine->function);
  } else if (const auto* launch = std::get_if<Launch>(&command.work)) {
    run_launch(*launch, device_);
  } else if (const auto* copy = std::get_if<Copy>(&command.work)) {
    run_copy(*copy, workers);
  } else {
    run_fill(std::get<Fill>(command.work), workers);
  }
  if (listener) listener->finished();
  return Outcome::finished;
}

}  // namespace heddle::cpu
