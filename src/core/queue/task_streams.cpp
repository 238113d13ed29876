// How a TaskQueue puts tasks on its streams, and learns that they have ended.
#include <algorithm>

#include "core/device/device.h"
#include "core/queue/host_threads.h"
#include "core/queue/pageable.h"
#include "core/queue/task_queue.h"

namespace heddle {

void TaskStream::note_finished(uint64_t serial) {
  for (uint64_t known = finished; known < serial && !finished.compare_exchange_weak(known, serial);) {
  }
}

bool TaskQueue::has_drained(TaskStream& stream) {
  if (stream.finished < stream.issued && stream.queue->has_drained()) stream.note_finished(stream.issued);
  return stream.finished >= stream.issued;
}

TaskStream& TaskQueue::choose_stream(const Task& task) {
  if (!is_out_of_order() || task.follows_all_) return *latest_;
  for (const TaskPointer& dependency : task.dependencies_) {
    TaskStream* stream = dependency->stream_;
    if (dependency->queue_.get() == this && stream != nullptr && stream->issued == dependency->serial_) return *stream;
  }
  if (barrier_.stream != nullptr && barrier_.stream->issued == barrier_.serial) return *barrier_.stream;
  if (latest_->finished >= latest_->issued) return *latest_;

  // On a GPU, querying a stream costs about as much as a launch, so only a few streams are queried, in rotation.
  constexpr int kProbesWhenFull = 3;
  const bool is_full = streams_.size() >= device().info().concurrent_queues;
  TaskStream* probed = nullptr;
  for (int probe = 0; probe < (is_full ? kProbesWhenFull : 1); ++probe) {
    probed = &streams_[next_probe_++ % streams_.size()];
    if (has_drained(*probed)) return *probed;
  }
  if (is_full) return *probed;
  return streams_.emplace_back(std::make_shared<Queue>(device(), options_.kind, options_.priority));
}

void TaskQueue::add_waits(TaskStream& stream, const Task& task, const std::vector<std::shared_ptr<Fence>>& fences) {
  Queue& queue = *stream.queue;
  if (std::exchange(stream.barrier, barrier_.number) != barrier_.number && barrier_.stream->finished < barrier_.serial)
    queue.wait(barrier_.fence);
  for (const std::shared_ptr<Fence>& fence : fences) queue.wait(fence);
  if (!task.follows_all_) return;
  for (TaskStream& other : streams_) {
    if (&other != &stream && std::max<uint64_t>(other.finished, other.joined) < other.issued)
      queue.wait(other.queue->record());
    if (task.is_barrier_) other.joined = other.issued;
  }
}

bool TaskQueue::issue(Task& task, bool may_defer) {
  DeviceWork& work = task.work_;
  const PageableUse pageable(work.commands);
  bool is_next = pageable.copies() && std::ranges::all_of(task.dependencies_, &Task::has_passed);

  // Another queue's fences are fetched first, so that no thread holds two queues' locks.
  std::vector<std::shared_ptr<Fence>> fences;
  for (const TaskPointer& dependency : task.dependencies_) {
    if (dependency->queue_.get() == this) continue;
    if (auto fence = dependency->fence()) fences.push_back(std::move(fence));
  }

  TaskPointer previous;  // Outlives the lock.
  Lock lock(mutex_);
  TaskStream& stream = choose_stream(task);
  Queue& queue = *stream.queue;
  is_next = is_next && has_drained(stream) &&
            (barrier_.fence == nullptr || barrier_.stream->finished >= barrier_.serial || barrier_.fence->has_passed());
  const bool is_staged = !is_next && !options_.kernels_use_pageable && pageable.stage_sources(work.commands);
  if (pageable.copies() && !is_next && !is_staged && may_defer && !copies_pageable_in_order(device())) {
    try {
      task.host_thread_ = reserve_host_thread();
      return false;
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): with no thread to wait on, the caller does.
    }
  }

  for (const TaskPointer& dependency : task.dependencies_) {
    TaskStream* other = dependency->stream_;
    if (dependency->queue_.get() != this || other == nullptr || other == &stream) continue;
    if (other->finished >= dependency->serial_) continue;
    if (dependency->end_fence_ == nullptr) dependency->end_fence_ = other->queue->record();
    fences.push_back(dependency->end_fence_);
  }
  // On a GPU, a fence costs as much as a launch, so fences are recorded lazily. This is the last chance to mark the end
  // of the stream's previous task, which needs a fence only if it is still referenced and not known to have ended.
  previous = stream.last.lock();
  if (previous != nullptr && previous->end_fence_ == nullptr && stream.finished < previous->serial_)
    previous->end_fence_ = queue.record();
  stream.last = task.weak_from_this();
  task.stream_ = latest_ = &stream;
  task.serial_ = ++stream.issued;

  add_waits(stream, task, fences);
  const bool waits = pageable.copies() && !is_staged && (is_next || !copies_pageable_in_order(device()));
  if (waits && !is_next) queue.synchronize();
  if (task.is_timed()) task.start_fence_ = queue.record(true);
  for (Command& command : work.commands) queue.submit(std::move(command));
  if (work.finish) work.finish(queue);
  const bool writes_later = work.writes_pageable || (pageable.writes() && !waits);
  if (task.is_timed() || task.options_.needs_fence || task.is_barrier_ || writes_later)
    task.end_fence_ = queue.record(task.is_timed());
  if (writes_later) note_pageable_write(task.end_fence_);
  if (task.is_barrier_) barrier_ = {stream.barrier = barrier_.number + 1, task.end_fence_, &stream, task.serial_};
  if (!waits) return true;

  if (task.end_fence_ == nullptr) task.end_fence_ = queue.record();
  const std::shared_ptr<Fence> end = task.end_fence_;
  lock.unlock();
  end->wait_until_passed();
  return true;
}

std::shared_ptr<Fence> TaskQueue::fence_of(Task& task) {
  if (task.stream_->finished >= task.serial_) return nullptr;
  const Lock lock(mutex_);
  if (task.end_fence_ == nullptr && task.stream_->finished < task.serial_)
    task.end_fence_ = task.stream_->queue->record();
  return task.end_fence_;
}

bool TaskQueue::has_passed(Task& task) {
  TaskStream& stream = *task.stream_;
  if (stream.finished >= task.serial_) return true;
  const Lock lock(mutex_);
  if (task.end_fence_ == nullptr) return stream.finished >= task.serial_ || has_drained(stream);
  if (task.end_fence_->has_passed()) stream.note_finished(task.serial_);
  return stream.finished >= task.serial_;
}

void TaskQueue::run_after(Task& task, std::function<void()> function) {
  TaskStream& stream = *task.stream_;
  TaskStream::Job job{task.shared_from_this(), std::move(function)};
  const Lock lock(mutex_);
  if (!stream.awaited.empty() && *stream.awaited.begin() <= task.serial_) {
    stream.jobs.emplace(task.serial_, std::move(job));
  } else {
    await(stream, task.serial_, std::move(job));
  }
}

void TaskQueue::await(TaskStream& stream, uint64_t serial, TaskStream::Job job) {
  stream.awaited.insert(serial);
  run_on_host_thread([this, &stream, serial, own = std::move(job)] {
    try {
      own.awaited->wait();
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the function learns of it from the task.
    }
    note_ended(stream, serial);
    own.function();
  });
}

void TaskQueue::note_ended(TaskStream& stream, uint64_t serial) {
  const Lock lock(mutex_);
  stream.awaited.erase(stream.awaited.find(serial));
  if (stream.jobs.empty() || (!stream.awaited.empty() && *stream.awaited.begin() <= stream.jobs.begin()->first)) return;
  auto next = stream.jobs.extract(stream.jobs.begin());
  await(stream, next.key(), std::move(next.mapped()));
}

}  // namespace heddle
