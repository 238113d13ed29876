// SYCL's graph of commands, on top of the core's queues.
//
// A device's task goes to its core queue as soon as everything that it depends on is in a core queue too, or is
// complete; fences order the rest. So only host tasks and host accessors hold anything back here.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <span>
#include <thread>
#include <vector>

#include "core/queue/queue.h"
#include "frontends/sycl/errors.h"

namespace heddle::sycl_runtime {

class GraphState;
class Task;
using TaskPointer = std::shared_ptr<Task>;
using Tasks = std::vector<TaskPointer>;

/// The core queue of a SYCL queue. Tasks keep it alive.
class Channel {
 public:
  /// With no `errors`, a task's failure goes to whoever waits for it.
  Channel(Device& device, std::shared_ptr<AsyncErrors> errors, bool is_timed, int32_t priority = 0,
          bool is_out_of_order = false);

  Device& device() const { return queue_->device(); }
  Queue& queue() const { return *queue_; }
  const std::shared_ptr<AsyncErrors>& errors() const { return errors_; }

  /// Whether a checker is told that its tasks follow only what they depend on. One with no commands follows all.
  bool is_unordered() const { return is_unordered_; }

  /// Waits for the tasks that have been issued.
  void synchronize();

  /// Device memory that a task may use from its first command to its last, since no other's come between them.
  /// A header comes before the `bytes`. It starts as zeros, and each task must leave it so.
  static constexpr size_t kScratchHeaderBytes = 256;
  std::shared_ptr<std::byte> scratch(size_t bytes);

 private:
  friend Task;

  const std::shared_ptr<Queue> queue_;
  const std::shared_ptr<AsyncErrors> errors_;
  const bool is_timed_;
  const bool is_unordered_;

  std::mutex issue_mutex_;
  // A fence costs a GPU as much as a launch, so a task gets one only when it is asked for, or when it is still
  // referred to, and not known to have ended, as the next is issued.
  std::weak_ptr<Task> last_;

  std::mutex scratch_mutex_;
  std::shared_ptr<std::byte> scratch_;
  size_t scratch_bytes_ = 0;
};

/// What an event stands for. It is released when others may follow it: for a device's task once it is issued, and
/// for the host's once it is complete. Make it with std::make_shared.
class Task : public std::enable_shared_from_this<Task> {
 public:
  /// The host's hold on a buffer. It is not scheduled, and lasts until `release`.
  Task() : holder_(std::this_thread::get_id()) {}
  Task(std::shared_ptr<Channel> channel, std::vector<Command> commands);
  /// `channel` may be null if `function` cannot fail.
  Task(std::shared_ptr<Channel> channel, std::function<void()> function);

  /// A task that depends on nothing, and is in its core queue on return. It costs less than `schedule`.
  static TaskPointer issue_at_once(const std::shared_ptr<Channel>& channel, std::span<Command> commands);

  /// Only before `schedule`. Null and the task itself are ignored.
  void depend_on(const TaskPointer& other);

  /// Starts the task, or leaves that to the last of its dependencies. If it fails to start within this call, and
  /// `may_throw`, that is thrown and not kept as an asynchronous error.
  void schedule(bool may_throw);

  /// For a hold, in place of `schedule`.
  void wait_for_dependencies();
  void release();

  bool is_released() const { return is_released_; }
  bool is_held_by_this_thread() const { return holder_ == std::this_thread::get_id() && !is_released_; }
  const std::shared_ptr<Channel>& channel() const { return channel_; }
  bool is_running_on_host() const { return has_started_ && !is_released_; }

  /// Both throw the device's fault.
  bool is_complete();
  void wait();
  void wait_until_released();

  struct Times {
    uint64_t submitted = 0;
    uint64_t started = 0;
    uint64_t ended = 0;
  };
  bool is_timed() const { return channel_ != nullptr && channel_->is_timed_; }
  uint64_t submission_time() const { return times_.submitted; }
  /// Waits for the task.
  Times times();

  /// The events that the user named, for as long as anything else refers to them.
  std::vector<std::weak_ptr<Task>> wait_list;

  /// Set for the event of a command that was recorded, and so did not run.
  std::shared_ptr<GraphState> graph;
  size_t node = 0;

 private:
  friend Channel;

  bool follows_by_queue(const Task& other) const;
  /// Whether it waits for a thread that a fork has left behind.
  bool is_stranded() const { return !is_released() && fork_depth_ != fork_depth(); }
  void check_not_stranded() const;
  bool add_dependent(const TaskPointer& dependent);
  /// True if the task may be released now.
  bool start() noexcept;
  void issue(const TaskPointer& self, std::span<Command> commands);
  void run_on_host();
  void report_error();
  /// Null if the task is known to have ended. It must be a device's, and released.
  std::shared_ptr<Fence> fence();

  const std::shared_ptr<Channel> channel_;
  const bool is_for_device_ = false;
  const std::thread::id holder_;
  std::vector<Command> commands_;
  std::function<void()> function_;
  Tasks dependencies_;
  std::atomic<size_t> blockers_ = 1;
  std::exception_ptr error_;
  unsigned fork_depth_ = fork_depth();

  std::mutex mutex_;
  std::condition_variable released_;
  std::atomic<bool> is_released_ = false;
  std::atomic<bool> has_started_ = false;
  Tasks dependents_;

  std::shared_ptr<Fence> start_fence_;
  std::shared_ptr<Fence> end_fence_;  // Under the channel's issue_mutex_.
  bool has_ended_ = false;            // Likewise. If so, it needs no fence.
  Times times_;
};

/// Tasks, of which those that are no longer of interest are dropped now and then, at a constant cost for each.
class TaskList {
 public:
  void add(TaskPointer task, bool (*can_go)(const TaskPointer&));
  const Tasks& tasks() const { return tasks_; }

 private:
  Tasks tasks_;
  size_t next_sweep_ = 16;
};

}  // namespace heddle::sycl_runtime
