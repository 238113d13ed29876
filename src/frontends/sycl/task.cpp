#include "frontends/sycl/task.h"

#include "core/device/device.h"
#include "core/queue/host_threads.h"
#include "core/queue/unordered.h"
#include "frontends/sycl/memory.h"

namespace heddle::sycl_runtime {

Channel::Channel(Device& device, std::shared_ptr<AsyncErrors> errors, bool is_timed, int32_t priority,
                 bool is_out_of_order)
    : queue_(guarded([&] { return std::make_shared<Queue>(device, QueueKind::non_blocking, priority); })),
      errors_(std::move(errors)),
      is_timed_(is_timed),
      is_unordered_(is_out_of_order && order_is_checked()) {}

void Channel::synchronize() {
  std::unique_lock lock(issue_mutex_);
  const std::weak_ptr<Task> awaited = last_;
  lock.unlock();
  guarded([&] { queue_->synchronize(); });
  // A checker learns from the fence that another thread's wait follows the task.
  if (const TaskPointer task = awaited.lock(); task != nullptr && !order_is_checked()) {
    const std::lock_guard relock(issue_mutex_);
    task->has_ended_ = true;
  }
}

std::shared_ptr<std::byte> Channel::scratch(size_t bytes) {
  constexpr size_t kLeastBytes = 64 << 10;
  const std::lock_guard lock(scratch_mutex_);
  // Unordered tasks that shared it would seem to race.
  if (scratch_ == nullptr || bytes > scratch_bytes_ || is_unordered_) {
    const size_t size = is_unordered_ ? bytes : std::max({bytes, kLeastBytes, scratch_bytes_ + scratch_bytes_ / 2});
    auto memory = allocate_owned(device(), MemoryKind::device, kScratchHeaderBytes + size);
    guarded([&] {
      const auto filler = is_unordered_ ? std::make_shared<Queue>(device(), QueueKind::non_blocking) : queue_;
      filler->submit({make_fill(Location::linear(memory.get()), {kScratchHeaderBytes}, {"\0", 1})});
      if (is_unordered_) filler->synchronize();
    });
    scratch_ = std::move(memory);
    scratch_bytes_ = size;
  }
  return scratch_;
}

Task::Task(std::shared_ptr<Channel> channel, std::vector<Command> commands)
    : channel_(std::move(channel)), is_for_device_(true), commands_(std::move(commands)) {}

Task::Task(std::shared_ptr<Channel> channel, std::function<void()> function)
    : channel_(std::move(channel)), function_(std::move(function)) {}

TaskPointer Task::issue_at_once(const std::shared_ptr<Channel>& channel, std::span<Command> commands) {
  auto task = std::make_shared<Task>(channel, std::vector<Command>());
  if (task->is_timed()) task->times_.submitted = channel->device().now_ns();
  guarded([&] { task->issue(task, commands); });
  task->is_released_.store(true, std::memory_order_release);
  return task;
}

bool Task::follows_by_queue(const Task& other) const {
  return is_for_device_ && other.channel_ == channel_ && !channel_->is_unordered_;
}

void Task::depend_on(const TaskPointer& other) {
  if (other == nullptr || other.get() == this || (!dependencies_.empty() && dependencies_.back() == other)) return;
  const bool is_ordered = !other->is_for_device_ || follows_by_queue(*other);
  if (!is_ordered || !other->is_released()) dependencies_.push_back(other);
}

void Task::check_not_stranded() const {
  need(!is_stranded(), errc::runtime, "the command follows work that was pending when this process was forked");
}

bool Task::add_dependent(const TaskPointer& dependent) {
  if (is_stranded()) dependent->fork_depth_ = fork_depth_;
  const std::lock_guard lock(mutex_);
  if (is_released_) return false;
  dependents_.push_back(dependent);
  return true;
}

void Task::schedule(bool may_throw) {
  if (is_timed()) times_.submitted = channel_->device().now_ns();
  blockers_ += dependencies_.size();
  size_t cleared = 1;
  for (const TaskPointer& dependency : dependencies_) cleared += dependency->add_dependent(shared_from_this()) ? 0 : 1;
  if (blockers_.fetch_sub(cleared) != cleared || !start()) return;
  if (!may_throw) report_error();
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
    task->is_released_ = true;
    const Tasks dependents = std::move(task->dependents_);
    lock.unlock();
    task->released_.notify_all();

    for (const TaskPointer& dependent : dependents) {
      if (--dependent->blockers_ != 0 || !dependent->start()) continue;
      dependent->report_error();
      ready.push_back(dependent);
    }
    if (ready.empty()) return;
    current = std::move(ready.back());
    ready.pop_back();
  }
}

bool Task::start() noexcept {
  try {
    if (!is_for_device_) {
      run_on_host_thread([self = shared_from_this()] { self->run_on_host(); });
      return false;
    }
    guarded([&] { issue(shared_from_this(), commands_); });
  } catch (...) {
    error_ = std::current_exception();
  }
  dependencies_.clear();
  commands_ = std::vector<Command>();
  return true;
}

void Task::issue(const TaskPointer& self, std::span<Command> commands) {
  std::vector<std::shared_ptr<Fence>> fences;
  for (const TaskPointer& dependency : dependencies_) {
    if (!dependency->is_for_device_ || follows_by_queue(*dependency)) continue;
    if (auto awaited = dependency->fence()) fences.push_back(std::move(awaited));
  }

  Queue& queue = channel_->queue();
  TaskPointer previous;  // Outlives the lock.
  const std::lock_guard lock(channel_->issue_mutex_);
  previous = channel_->last_.lock();
  if (previous != nullptr && previous->end_fence_ == nullptr && !previous->has_ended_)
    previous->end_fence_ = queue.record();
  channel_->last_ = self;

  std::optional<UnorderedWork> piece;
  if (channel_->is_unordered_ && !commands.empty()) piece.emplace(queue);
  for (const auto& awaited : fences) queue.wait(awaited);
  if (is_timed()) start_fence_ = queue.record(true);
  for (Command& command : commands) queue.submit_copy(std::move(command));
  if (is_timed() || channel_->is_unordered_) end_fence_ = queue.record(is_timed());
}

void Task::run_on_host() {
  // What the function has captured goes after the release, because a buffer's destructor may wait for this task.
  const std::function<void()> function = std::exchange(function_, nullptr);
  try {
    wait_for_dependencies();
    has_started_ = true;
    if (is_timed()) times_.started = channel_->device().now_ns();
    const ObservedCall call("sycl::handler::host_task");
    function();
  } catch (...) {
    error_ = std::current_exception();
  }
  if (is_timed()) times_.ended = channel_->device().now_ns();
  report_error();
  release();
}

void Task::report_error() {
  if (error_ != nullptr && channel_ != nullptr && channel_->errors() != nullptr) channel_->errors()->add(error_);
}

std::shared_ptr<Fence> Task::fence() {
  const std::lock_guard lock(channel_->issue_mutex_);
  if (end_fence_ == nullptr && !has_ended_) end_fence_ = channel_->queue().record();
  return end_fence_;
}

bool Task::is_complete() {
  check_not_stranded();
  if (!is_released()) return false;
  return !is_for_device_ || guarded([&] {
    const auto end = fence();
    return end == nullptr || end->is_done();
  });
}

void Task::wait_until_released() {
  if (is_released()) return;
  check_not_stranded();
  std::unique_lock lock(mutex_);
  released_.wait(lock, [&] { return is_released(); });
}

void Task::wait() {
  need(graph == nullptr, errc::invalid, "the event's command was recorded in a graph, and has not run");
  wait_until_released();
  if (!is_for_device_) return;
  if (error_ != nullptr && channel_->errors() == nullptr) std::rethrow_exception(error_);
  guarded([&] {
    if (const auto end = fence()) end->wait();
  });
}

Task::Times Task::times() {
  wait();
  need(error_ == nullptr, errc::profiling, "the command failed");
  if (!is_for_device_) return times_;
  // A GPU's clock is only roughly aligned with the host's.
  const uint64_t started = std::max(times_.submitted, guarded([&] { return start_fence_->time_ns(); }));
  const double seconds = guarded([&] { return end_fence_->seconds_since(*start_fence_); });
  return {times_.submitted, started, started + static_cast<uint64_t>(1e9 * seconds)};
}

void TaskList::add(TaskPointer task, bool (*can_go)(const TaskPointer&)) {
  if (tasks_.size() >= next_sweep_) {
    std::erase_if(tasks_, can_go);
    next_sweep_ = 2 * tasks_.size() + 16;
  }
  tasks_.push_back(std::move(task));
}

}  // namespace heddle::sycl_runtime
