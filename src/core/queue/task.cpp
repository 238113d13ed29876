#include "core/queue/task.h"

#include <algorithm>
#include <map>

#include "core/device/device.h"
#include "core/queue/host_threads.h"
#include "core/queue/task_queue.h"

namespace heddle {
namespace {

struct DeferredTasks {
  static DeferredTasks& instance() {
    static DeferredTasks& all = *new DeferredTasks;
    return all;
  }

  std::mutex mutex;
  std::map<const Task*, TaskPointer> tasks;
};

std::atomic<size_t> deferred_count = 0;

void list_deferred(TaskPointer task) {
  DeferredTasks& deferred = DeferredTasks::instance();
  const std::lock_guard lock(deferred.mutex);
  deferred.tasks.emplace(task.get(), std::move(task));
  deferred_count = deferred.tasks.size();
}

void unlist_deferred(const Task& task) {
  DeferredTasks& deferred = DeferredTasks::instance();
  const std::lock_guard lock(deferred.mutex);
  deferred.tasks.erase(&task);
  deferred_count = deferred.tasks.size();
}

}  // namespace

void issue_deferred_tasks(const Device& device) {
  while (deferred_count != 0) {
    DeferredTasks& deferred = DeferredTasks::instance();
    std::unique_lock lock(deferred.mutex);
    const auto found = std::ranges::find_if(
        deferred.tasks, [&](const auto& entry) { return &entry.second->queue()->device() == &device; });
    if (found == deferred.tasks.end()) return;
    const TaskPointer task = found->second;
    lock.unlock();
    // The task stays listed until its dependents have been issued too, so the loop may find it again.
    task->wait_until_released();
    std::this_thread::yield();
  }
}

bool has_deferred_tasks(const TaskQueue& queue) {
  if (deferred_count == 0) return false;
  DeferredTasks& deferred = DeferredTasks::instance();
  const std::lock_guard lock(deferred.mutex);
  return std::ranges::any_of(deferred.tasks, [&](const auto& entry) { return entry.second->queue().get() == &queue; });
}

Task::Task(std::shared_ptr<TaskQueue> queue, DeviceWork work, TaskOptions options)
    : queue_(std::move(queue)), is_for_device_(true), options_(options), work_(std::move(work)) {}

Task::Task(std::shared_ptr<TaskQueue> queue, std::function<void()> function, TaskOptions options)
    : queue_(std::move(queue)),
      options_(options),
      function_(std::move(function)),
      host_thread_(reserve_host_thread()) {}

void Task::depend_on(const TaskPointer& other) {
  if (other == nullptr || other.get() == this || (!dependencies_.empty() && dependencies_.back() == other)) return;
  const bool follows_anyway =
      !other->is_for_device_ || (is_for_device_ && other->queue_ == queue_ && !queue_->is_out_of_order());
  if (!follows_anyway || !other->is_released()) dependencies_.push_back(other);
}

void Task::check_not_stranded() const {
  require(!is_stranded(), Status::system, "the command follows work that was pending when this process was forked");
}

bool Task::add_dependent(const TaskPointer& dependent) {
  if (is_stranded()) dependent->fork_depth_ = fork_depth_;
  const std::lock_guard lock(mutex_);
  if (is_released_) return false;
  dependents_.push_back(dependent);
  return true;
}

void Task::schedule(bool may_throw) {
  if (is_timed()) submitted_ns_ = queue_->device().now_ns();
  if (!dependencies_.empty()) {
    blockers_ += dependencies_.size();
    size_t cleared = 1;
    for (const TaskPointer& dependency : dependencies_)
      cleared += dependency->add_dependent(shared_from_this()) ? 0 : 1;
    if (blockers_.fetch_sub(cleared) != cleared) return;
  }
  if (!start()) return;
  may_throw ? void(was_reported_ = true) : report_failure();
  release();
  if (may_throw && error_ != nullptr) std::rethrow_exception(error_);
}

void Task::wait_for_dependencies() {
  for (const TaskPointer& dependency : std::exchange(dependencies_, {})) dependency->wait();
}

void Task::release() {
  Tasks ready;
  TaskPointer current;
  for (Task* task = this;; task = current.get()) {
    std::unique_lock lock(task->mutex_);
    task->is_released_.store(true, std::memory_order_release);
    const Tasks dependents = std::move(task->dependents_);
    lock.unlock();
    task->changed_.notify_all();

    for (const TaskPointer& dependent : dependents) {
      if (--dependent->blockers_ != 0 || !dependent->start()) continue;
      dependent->report_failure();
      ready.push_back(dependent);
    }
    if (ready.empty()) return;
    current = std::move(ready.back());
    ready.pop_back();
  }
}

bool Task::start() noexcept {
  if (is_for_device_) return issue(true);
  await_dependency(0);
  return false;
}

/// Returns false if the task was deferred (pageable.h).
bool Task::issue(bool may_defer) noexcept {
  try {
    const RuntimeCall marker;
    for (const TaskPointer& dependency : dependencies_) dependency->check_failure();
    if (!queue_->issue(*this, may_defer)) {
      const std::shared_ptr<const void> reservation = std::move(host_thread_);
      const auto turn = std::make_shared<Task>(queue_, DeviceWork{}, TaskOptions{.needs_fence = true});
      turn->dependencies_ = dependencies_;
      turn->schedule(true);
      list_deferred(shared_from_this());
      {
        const std::lock_guard lock(mutex_);
        turn_ = turn;
      }
      changed_.notify_all();
      queue_->run_after(*turn, [self = shared_from_this()] { self->issue_deferred(); });
      return false;
    }
  } catch (...) {
    error_ = std::current_exception();
  }
  dependencies_.clear();
  work_ = {};
  return true;
}

/// Issues a deferred task once the work ahead of it is done. A host thread and any thread that waits for the task both
/// call this, and the first to arrive does it.
void Task::issue_deferred() {
  std::unique_lock lock(mutex_);
  const TaskPointer turn = std::move(turn_);
  lock.unlock();
  if (turn == nullptr) return;
  try {
    turn->wait();
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): issuing meets the same fault.
  }
  issue(false);
  report_failure();
  release();
  unlist_deferred(*this);
}

/// Waits asynchronously for the dependencies from `index` on, and then calls run_on_host. A dependency occupies a host
/// thread only when it is the earliest that is awaited on its stream.
void Task::await_dependency(size_t index) {
  const bool has_thread = index != 0;
  while (index < dependencies_.size() && dependencies_[index]->has_passed()) ++index;
  if (index < dependencies_.size()) {
    Task& awaited = *dependencies_[index];
    awaited.queue_->run_after(awaited, [self = shared_from_this(), index] { self->await_dependency(index + 1); });
  } else if (has_thread) {
    run_on_host();
  } else {
    run_on_host_thread([self = shared_from_this()] { self->run_on_host(); });
  }
}

void Task::run_on_host() {
  // Destroy the function's captures only after release(), because a captured buffer's destructor may wait for this
  // task.
  const std::function<void()> function = std::exchange(function_, nullptr);
  const std::shared_ptr<const void> reservation = std::move(host_thread_);
  try {
    if (runs_after_faults()) dependencies_.clear();
    wait_for_dependencies();
    if (is_timed()) started_ns_ = queue_->device().now_ns();
    has_started_ = true;
    function();
  } catch (...) {
    error_ = std::current_exception();
  }
  if (is_timed()) ended_ns_ = queue_->device().now_ns();
  report_failure();
  release();
}

void Task::report_failure() { was_reported_ = error_ != nullptr && report(error_); }

void Task::check_failure() const {
  if (error_ != nullptr && !was_reported_) std::rethrow_exception(error_);
}

std::shared_ptr<Fence> Task::fence() { return stream_ != nullptr ? queue_->fence_of(*this) : nullptr; }

bool Task::is_complete() {
  check_not_stranded();
  if (!is_released()) return false;
  check_failure();
  const std::shared_ptr<Fence> end = fence();
  return end == nullptr || end->is_done();
}

bool Task::is_running() {
  const bool has_started =
      is_for_device_ ? is_released() && start_fence_ && start_fence_->is_done() : has_started_.load();
  return has_started && !is_complete();
}

bool Task::has_passed() noexcept {
  if (!is_released()) return is_stranded();
  try {
    return stream_ == nullptr || queue_->has_passed(*this);
  } catch (const std::exception&) {
    return true;
  }
}

void Task::wait_until_released() {
  while (!is_released()) {
    check_not_stranded();
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return is_released() || turn_ != nullptr; });
    lock.unlock();
    issue_deferred();
  }
}

void Task::wait() {
  wait_until_released();
  check_failure();
  const std::shared_ptr<Fence> end = fence();
  if (end == nullptr) return;
  end->wait();
  stream_->note_finished(serial_);
}

// A GPU's clock is only roughly aligned with the host's, so clamp the times to keep submitted <= started <= ended.
uint64_t Task::started_ns() {
  wait_until_released();
  if (start_fence_ == nullptr) return std::max(submitted_ns_, started_ns_);
  start_fence_->wait();
  return std::max(submitted_ns_, start_fence_->time_ns());
}

uint64_t Task::ended_ns() {
  const uint64_t started = started_ns();
  if (start_fence_ == nullptr || has_failed()) return std::max(started, ended_ns_);
  end_fence_->wait();
  return started + static_cast<uint64_t>(1e9 * std::max(end_fence_->seconds_since(*start_fence_), 0.0));
}

void TaskList::add(TaskPointer task) {
  if (tasks_.size() >= next_sweep_) {
    std::erase_if(tasks_, std::mem_fn(&Task::has_passed));
    next_sweep_ = 2 * tasks_.size() + 16;
  }
  tasks_.push_back(std::move(task));
}

}  // namespace heddle
