#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "core/queue/task.h"

namespace heddle {

/// One of the in-order queues behind a TaskQueue. Its tasks get serial numbers from 1.
struct TaskStream {
  explicit TaskStream(std::shared_ptr<Queue> in_order) : queue(std::move(in_order)) {}

  void note_finished(uint64_t serial);

  const std::shared_ptr<Queue> queue;
  std::atomic<uint64_t> finished = 0;  // The serial of the latest task that the host has seen finish.

  // The rest is under the TaskQueue's lock.
  uint64_t issued = 0;
  uint64_t barrier = 0;  // The number of the latest barrier that the stream has waited for.
  uint64_t joined = 0;   // The serial of its latest task that a barrier has waited for.
  std::weak_ptr<Task> last;

  struct Job {
    TaskPointer awaited;
    std::function<void()> function;
  };
  std::multiset<uint64_t> awaited;    // The serials of the tasks for which a host thread is waiting.
  std::multimap<uint64_t, Job> jobs;  // Waits that get a thread only once the earlier ones in `awaited` end.
};

struct TaskQueueOptions {
  QueueKind kind = QueueKind::non_blocking;
  int32_t priority = 0;
  bool is_out_of_order = false;       // Ignored for the device's default queue.
  bool kernels_use_pageable = false;  // See pageable.h.
};

/// How a task is ordered with the others of an out-of-order queue, besides by its dependencies.
struct Barrier {
  bool follows_earlier = false;
  bool precedes_later = false;
};

/// A SYCL or Unified Runtime queue. Its tasks keep it alive. Make it with std::make_shared.
///
/// An out-of-order queue spreads its tasks over several streams. A task continues the stream of a dependency if that
/// dependency is the stream's last task, and otherwise takes an idle stream or a new one. Only when there are
/// DeviceInfo::concurrent_queues streams may it wait behind unrelated work. For example, while all of these are
/// pending:
///
///  A                    goes to stream 0.
///  B                    goes to a new stream 1, since stream 0 is busy.
///  C, after A and B     continues stream 0, and waits for a fence recorded on stream 1.
///  D, after A           goes to a new stream 2, since A is no longer last, and waits for the fence at the end of A.
class TaskQueue : public std::enable_shared_from_this<TaskQueue> {
 public:
  TaskQueue(Device& device, TaskQueueOptions options);

  Device& device() const { return first_->device(); }
  bool is_out_of_order() const { return options_.is_out_of_order; }

  /// An in-order queue has no other stream.
  Queue& first_stream() const { return *first_; }

  /// Adds the dependencies that the queue's order implies to a task of this queue, and schedules it. Throws if the task
  /// fails to start within the call.
  void submit(const TaskPointer& task, Barrier barrier = {});

  /// Both cover what was submitted so far, and throw the device's fault.
  void synchronize();
  bool is_idle();

  /// As synchronize and is_idle, but only for the tasks that have been issued.
  void synchronize_streams();
  bool streams_are_idle();

 private:
  friend Task;

  using Lock = std::unique_lock<std::mutex>;
  using WeakTasks = std::vector<std::weak_ptr<Task>>;
  using Progress = std::vector<std::pair<TaskStream*, uint64_t>>;

  void note_submitted(const TaskPointer& task, bool is_gate);
  Tasks held_back_tasks();
  Progress busy_streams();

  // For Task.

  /// Submits the task's commands to a stream. Returns false, having submitted nothing, if the task must be deferred
  /// (pageable.h).
  bool issue(Task& task, bool may_defer);
  std::shared_ptr<Fence> fence_of(Task& task);
  bool has_passed(Task& task);
  /// Calls the function on a host thread once the task, which has been issued, has ended or failed.
  void run_after(Task& task, std::function<void()> function);

  TaskStream& choose_stream(const Task& task);
  bool has_drained(TaskStream& stream);
  void add_waits(TaskStream& stream, const Task& task, const std::vector<std::shared_ptr<Fence>>& fences);
  void await(TaskStream& stream, uint64_t serial, TaskStream::Job job);
  void note_ended(TaskStream& stream, uint64_t serial);

  const TaskQueueOptions options_;
  const std::shared_ptr<Queue> first_;

  // This mutex guards the order of submission. The lists are weak, since an unreleased task is kept alive by the task
  // that holds it back.
  std::mutex order_mutex_;
  std::atomic<bool> has_gates_ = false;
  WeakTasks gates_;      // Unreleased tasks that all later ones must follow, which no stream enforces yet.
  WeakTasks held_back_;  // Tasks that had not been released when their submission returned.
  size_t next_sweep_ = 0;
  bool has_had_barrier_ = false;

  std::mutex mutex_;  // Guards the streams and the members below.
  std::deque<TaskStream> streams_;
  TaskStream* latest_ = nullptr;
  size_t next_probe_ = 0;
  struct {
    uint64_t number = 0;
    std::shared_ptr<Fence> fence;
    TaskStream* stream = nullptr;
    uint64_t serial = 0;
  } barrier_;
};

}  // namespace heddle
