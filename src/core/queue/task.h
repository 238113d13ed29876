// Tasks: work that is ordered by explicit dependencies, as in SYCL and Unified Runtime. There are three kinds:
//
//  - A device task is a list of commands. It is *issued* when those are submitted to an in-order Queue.
//  - A host task is a function, which runs on a host thread.
//  - A hold stands for the host's use of something, such as a SYCL host accessor.
//
// A task is *released* when its dependents may start: a device task once it is issued, since fences order the rest, a
// host task once it has run, and a hold when its owner says so. Take kernels A, B and C and a host task H:
//
//  A ──► B ──► H ──► C      A and B are issued as they are scheduled, without waiting. H runs on a host thread
//                           once B has ended. C is held back until H returns, and H's thread then issues it.
#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "core/fork.h"
#include "core/queue/queue.h"

namespace heddle {

class Task;
class TaskQueue;
struct TaskStream;
using TaskPointer = std::shared_ptr<Task>;
using Tasks = std::vector<TaskPointer>;

/// What a device's task does, in order.
struct DeviceWork {
  std::vector<Command> commands;
  std::function<void(Queue&)> finish;  // Runs last, to submit work that is not a Command, such as a graph launch.
  bool writes_pageable = false;        // Whether the work of `finish` writes pageable memory.
};

struct TaskOptions {
  bool is_timed = false;
  bool needs_fence = false;  // Record an end fence when the task is issued, and not only on demand.
};

/// Make it with std::make_shared.
class Task : public std::enable_shared_from_this<Task> {
 public:
  /// Makes a hold. A hold is never scheduled, and lasts until `release`.
  Task() : holder_(std::this_thread::get_id()) {}

  /// Makes a device task. The program leaves any pageable memory alone until the task is complete.
  Task(std::shared_ptr<TaskQueue> queue, DeviceWork work, TaskOptions options = {});

  /// Makes a host task. The function may block, throw and call the runtime. `queue` may be null if the task is not
  /// timed. Throws as reserve_host_thread does.
  Task(std::shared_ptr<TaskQueue> queue, std::function<void()> function, TaskOptions options = {});

  virtual ~Task() = default;

  /// Only before `schedule`. Null and the task itself are ignored.
  void depend_on(const TaskPointer& other);

  /// Starts the task now, or when the last of its dependencies is released. It adds no ordering of its own: see
  /// TaskQueue::submit. With `may_throw`, a failure to start within this call is thrown instead of being passed to
  /// `report`.
  void schedule(bool may_throw = false);

  /// A hold calls this in place of `schedule`.
  void wait_for_dependencies();
  void release();

  const std::shared_ptr<TaskQueue>& queue() const { return queue_; }
  bool is_for_device() const { return is_for_device_; }
  bool is_released() const { return is_released_; }
  bool is_held_by_this_thread() const { return holder_ == std::this_thread::get_id() && !is_released_; }

  /// These throw the device's fault, and the task's own failure unless that has been reported already.
  bool is_complete();
  bool is_running();  // Always false for a device task that is not timed.
  void wait();
  void wait_until_released();

  /// Whether the task has ended, for the core's internal decisions: see Fence::has_passed. True after a fault too.
  bool has_passed() noexcept;

  // The times of a timed task, on its device's clock. started_ns and ended_ns block until the task starts or ends.
  bool is_timed() const { return options_.is_timed; }
  uint64_t submitted_ns() const { return submitted_ns_; }
  uint64_t started_ns();
  uint64_t ended_ns();
  /// Valid only once the task is released.
  bool has_failed() const { return error_ != nullptr; }

 protected:
  /// Tells the program of a failure, and returns whether it did. An unreported failure is thrown to whoever waits for
  /// the task, and fails the tasks that are waiting for it.
  virtual bool report(const std::exception_ptr& /*error*/) { return false; }

  /// Whether a host task's function runs after a fault of a device that it waited for.
  virtual bool runs_after_faults() const { return false; }

 private:
  friend TaskQueue;

  /// Whether the task was pending when this process was forked, so that no thread here will ever release it.
  bool is_stranded() const { return !is_released() && fork_depth_ != fork_depth(); }
  void check_not_stranded() const;
  bool add_dependent(const TaskPointer& dependent);

  /// Issues a device task, or sets a host task going. Returns true if the caller should release the task now.
  bool start() noexcept;
  bool issue(bool may_defer) noexcept;
  void issue_deferred();
  void await_dependency(size_t index);
  void run_on_host();
  void report_failure();
  void check_failure() const;

  /// The fence at the end of a released device task. Null if the task is known to have ended.
  std::shared_ptr<Fence> fence();

  const std::shared_ptr<TaskQueue> queue_;
  const bool is_for_device_ = false;
  const TaskOptions options_;
  const std::thread::id holder_;
  DeviceWork work_;
  std::function<void()> function_;
  std::shared_ptr<const void> host_thread_;  // From reserve_host_thread, so that the task can always run.

  Tasks dependencies_;
  bool follows_all_ = false;  // The task waits for all that its queue has issued before it.
  bool is_barrier_ = false;   // All that its queue issues later waits for the task.
  std::atomic<size_t> blockers_ = 1;
  unsigned fork_depth_ = fork_depth();
  std::exception_ptr error_;
  bool was_reported_ = false;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<bool> is_released_ = false;
  std::atomic<bool> has_started_ = false;  // Only for a host task.
  Tasks dependents_;
  // While the task is deferred (pageable.h), an empty task that ends when the work ahead of it does.
  TaskPointer turn_;

  // Set when it is issued, under its queue's lock.
  TaskStream* stream_ = nullptr;
  uint64_t serial_ = 0;
  std::shared_ptr<Fence> start_fence_;
  std::shared_ptr<Fence> end_fence_;  // May be recorded later, on demand.

  uint64_t submitted_ns_ = 0;
  uint64_t started_ns_ = 0;  // This and ended_ns_ are only for a host task.
  uint64_t ended_ns_ = 0;
};

/// A list that drops its finished tasks now and then, at a constant amortised cost.
class TaskList {
 public:
  void add(TaskPointer task);
  const Tasks& tasks() const { return tasks_; }

 private:
  Tasks tasks_;
  size_t next_sweep_ = 16;
};

/// Waits until all of the device's deferred tasks (pageable.h) have been issued, so that Device::synchronize covers
/// them.
void issue_deferred_tasks(const Device& device);
bool has_deferred_tasks(const TaskQueue& queue);

}  // namespace heddle
