// Work that is ordered by its dependencies, as SYCL's and Unified Runtime's is.
//
// A device's task is issued to an in-order Queue as soon as all that it depends on has been issued too, or is complete;
// fences order the rest. So only the host's tasks and holds keep anything back here.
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
  std::function<void(Queue&)> finish;  // What is no command, such as a graph's launch.
  bool writes_pageable = false;        // By `finish`.
};

struct TaskOptions {
  bool is_timed = false;
  bool needs_fence = false;  // At once. Otherwise it gets one only if it turns out to need one.
};

/// It is released when others may follow it: a device's task once it is issued, and the host's once it is complete.
/// Make it with std::make_shared.
class Task : public std::enable_shared_from_this<Task> {
 public:
  /// The host's hold on something. It is not scheduled, and lasts until `release`.
  Task() : holder_(std::this_thread::get_id()) {}

  /// The program keeps pageable memory as it is until the task is complete.
  Task(std::shared_ptr<TaskQueue> queue, DeviceWork work, TaskOptions options = {});

  /// Runs on a host thread, and may block, throw and call the runtime. `queue` may be null if it is not timed.
  /// Throws as reserve_host_thread does.
  Task(std::shared_ptr<TaskQueue> queue, std::function<void()> function, TaskOptions options = {});

  virtual ~Task() = default;

  /// Only before `schedule`. Null and the task itself are ignored.
  void depend_on(const TaskPointer& other);

  /// Starts the task, or leaves that to the last of its dependencies. It follows nothing else: TaskQueue::submit adds a
  /// queue's order. If it fails to start within this call, and `may_throw`, that is thrown and not reported.
  void schedule(bool may_throw = false);

  /// For a hold, in place of `schedule`.
  void wait_for_dependencies();
  void release();

  const std::shared_ptr<TaskQueue>& queue() const { return queue_; }
  bool is_for_device() const { return is_for_device_; }
  bool is_released() const { return is_released_; }
  bool is_held_by_this_thread() const { return holder_ == std::this_thread::get_id() && !is_released_; }

  /// These throw the device's fault, and `wait` also a failure that nobody was told of.
  bool is_complete();
  bool is_running();  // For a device's task, only a timed one can tell.
  void wait();
  void wait_until_released();

  /// For the core's own choices: see Fence::has_passed. A fault ends a task too.
  bool has_passed() noexcept;

  // These are for a timed task, on its device's clock. The last two wait for that moment.
  bool is_timed() const { return options_.is_timed; }
  uint64_t submitted_ns() const { return submitted_ns_; }
  uint64_t started_ns();
  uint64_t ended_ns();
  /// Only once it is released.
  bool has_failed() const { return error_ != nullptr; }

 protected:
  /// Tells the program of a failure. If this does not, it goes to whoever waits for the task or depends on it.
  virtual bool report(const std::exception_ptr& /*error*/) { return false; }

  /// Whether a host task's function runs after a fault of a device that it waited for.
  virtual bool runs_after_faults() const { return false; }

 private:
  friend TaskQueue;

  /// Whether it waits for a thread that a fork has left behind.
  bool is_stranded() const { return !is_released() && fork_depth_ != fork_depth(); }
  void check_not_stranded() const;
  bool add_dependent(const TaskPointer& dependent);

  /// True if the task may be released now.
  bool start() noexcept;
  bool issue(bool may_defer) noexcept;
  void issue_deferred();
  void await_dependency(size_t index);
  void run_on_host();
  void report_failure();
  void check_failure() const;

  /// Null if the task is known to have ended. It must be a device's, and released.
  std::shared_ptr<Fence> fence();

  const std::shared_ptr<TaskQueue> queue_;
  const bool is_for_device_ = false;
  const TaskOptions options_;
  const std::thread::id holder_;
  DeviceWork work_;
  std::function<void()> function_;
  std::shared_ptr<const void> host_thread_;  // A reservation.

  Tasks dependencies_;
  bool follows_all_ = false;  // That its queue has issued.
  bool is_barrier_ = false;   // All that its queue issues later follows it.
  std::atomic<size_t> blockers_ = 1;
  unsigned fork_depth_ = fork_depth();
  std::exception_ptr error_;
  bool was_reported_ = false;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<bool> is_released_ = false;
  std::atomic<bool> has_started_ = false;  // On the host.
  Tasks dependents_;
  TaskPointer turn_;  // While it is deferred: an empty task in its place, which it waits for. See pageable.h.

  // Set when it is issued, under its queue's lock.
  TaskStream* stream_ = nullptr;
  uint64_t serial_ = 0;
  std::shared_ptr<Fence> start_fence_;
  std::shared_ptr<Fence> end_fence_;  // This one may come later.

  uint64_t submitted_ns_ = 0;
  uint64_t started_ns_ = 0;  // These two on the host.
  uint64_t ended_ns_ = 0;
};

/// Tasks, of which those that have passed are dropped now and then, at a constant cost for each.
class TaskList {
 public:
  void add(TaskPointer task);
  const Tasks& tasks() const { return tasks_; }

 private:
  Tasks tasks_;
  size_t next_sweep_ = 16;
};

/// Returns once no task of the device is waiting for its turn to copy pageable memory. Device::synchronize covers them.
void issue_deferred_tasks(const Device& device);
bool has_deferred_tasks(const TaskQueue& queue);

}  // namespace heddle
