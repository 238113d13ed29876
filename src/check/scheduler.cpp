#include "check/scheduler.h"

#include <cstring>
#include <thread>
#include <utility>

#include "check/commands.h"
#include "check/host_guard.h"
#include "core/queue/host_threads.h"

namespace heddle::check {
namespace {

constexpr std::chrono::milliseconds kPatienceWithKernel{2000};
constexpr std::chrono::milliseconds kPatienceWithHostCall{100};
constexpr size_t kMostHeldBack = 64;

bool may_wait(const Operation& operation) {
  if (std::holds_alternative<HostCall>(operation.command.work)) return true;
  return operation.record && operation.record->code && operation.record->code->notes.may_wait;
}

bool is_seen_by_host(const Command& command) {
  const auto is_on_host = [](const Place& place) { return place.kind != MemoryKind::device; };
  if (const auto* copy = std::get_if<Copy>(&command.work)) return is_on_host(copy->to) || is_on_host(copy->from);
  if (const auto* fill = std::get_if<Fill>(&command.work)) return is_on_host(fill->to);
  const auto* launch = std::get_if<Launch>(&command.work);
  if (!launch)
    return std::holds_alternative<HostCall>(command.work) || std::holds_alternative<LibraryCall>(command.work);
  for (size_t at = 0; at + sizeof(uintptr_t) <= launch->arguments.size(); at += sizeof(uintptr_t)) {
    uintptr_t word = 0;
    std::memcpy(&word, launch->arguments.data() + at, sizeof word);
    const std::shared_ptr<Region> region = Regions::instance().find(to_device_view(word));
    if (region && region->is_on_host()) return true;
  }
  return false;
}

void execute(Operation& operation) {
  const Command command = std::exchange(operation.command, {});
  cpu::Device& device = *operation.device;
  if (const auto* call = std::get_if<HostCall>(&command.work)) {
    // The function may signal the host's other threads in any way, so assume that the host now knows of all earlier
    // work.
    host_learns(operation.clock);
    const bool was_in_host_call = std::exchange(is_in_host_call, true);
    call->function();
    is_in_host_call = was_in_host_call;
    return;
  }
  if (device.fault().is_raised()) return;
  if (const auto* launch = std::get_if<Launch>(&command.work)) run_checked(*launch, device, operation.record);
  if (const auto* copy = std::get_if<Copy>(&command.work)) run_checked(*copy, device, operation.record);
  if (const auto* fill = std::get_if<Fill>(&command.work)) run_checked(*fill, device, operation.record);
  if (const auto* routine = std::get_if<LibraryCall>(&command.work)) run_checked(*routine, operation.record);
}

}  // namespace

Scheduler& Scheduler::instance() {
  static Scheduler& scheduler = *new Scheduler;
  return scheduler;
}

void Scheduler::add(const std::shared_ptr<Operation>& operation, const Operations& after) {
  const std::lock_guard lock(mutex_);
  if (!host_thread_ && may_wait(*operation)) host_thread_ = reserve_host_thread();
  operation->number = ++added_;
  unfinished_.insert(operation->number);
  for (const std::shared_ptr<Operation>& earlier : after) {
    if (earlier->is_done) continue;
    earlier->dependents.push_back(operation);
    ++operation->blockers;
  }
  if (operation->blockers == 0) ready_.push_back(operation);
}

bool Scheduler::advance(const Operation* until) {
  Lock lock(mutex_);
  run_ready(lock, until);
  return until && until->is_done;
}

bool Scheduler::may_hold_back(const Command& command) {
  if (!options().shuffles || is_seen_by_host(command)) return false;
  const std::lock_guard lock(mutex_);
  return unfinished_.size() < kMostHeldBack;
}

void Scheduler::wait(const Operation& operation) {
  Lock lock(mutex_);
  for (run_ready(lock, &operation); !operation.is_done; run_ready(lock, &operation)) changed_.wait(lock);
}

void Scheduler::remove_in_order(std::shared_ptr<Region> region) {
  Lock lock(mutex_);
  run_ready(lock, nullptr);
  to_remove_.emplace_back(added_, std::move(region));
  remove_regions();
}

void Scheduler::run_ready(Lock& lock, const Operation* until) {
  const bool shuffles = options().shuffles;
  while (!ready_.empty() && !(shuffles && until && until->is_done)) {
    if (shuffles) std::swap(ready_.front(), ready_[random_() % ready_.size()]);
    const std::shared_ptr<Operation> operation = std::move(ready_.front());
    ready_.pop_front();
    if (!may_wait(*operation)) {
      run(lock, *operation);
      continue;
    }
    const auto patience = operation->record ? kPatienceWithKernel : kPatienceWithHostCall;
    const auto is_awaited = std::make_shared<bool>(true);
    run_on_host_thread([this, operation, is_awaited] {
      Lock own(mutex_);
      run(own, *operation);
      if (!*is_awaited) run_ready(own, nullptr);
    });
    changed_.wait_for(lock, patience, [&] { return operation->is_done; });
    *is_awaited = false;
  }
}

void Scheduler::run(Lock& lock, Operation& operation) {
  lock.unlock();
  execute(operation);
  lock.lock();
  operation.is_done = true;
  operation.done_ns = operation.device->now_ns();
  unfinished_.erase(operation.number);
  for (std::shared_ptr<Operation>& dependent : std::exchange(operation.dependents, {})) {
    if (--dependent->blockers == 0) ready_.push_back(std::move(dependent));
  }
  remove_regions();
  changed_.notify_all();
}

void Scheduler::remove_regions() {
  while (!to_remove_.empty() && (unfinished_.empty() || *unfinished_.begin() > to_remove_.front().first)) {
    Regions::instance().remove(to_remove_.front().second);
    drop_guards(*to_remove_.front().second);
    to_remove_.pop_front();
  }
}

}  // namespace heddle::check
