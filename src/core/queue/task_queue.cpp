// The order in which tasks are submitted, and waiting for them. task_streams.cpp puts them on streams.
#include "core/queue/task_queue.h"

#include <algorithm>

#include "core/device/device.h"

namespace heddle {
namespace {

TaskQueueOptions effective(TaskQueueOptions options) {
  options.is_out_of_order &= options.kind != QueueKind::device_default;
  return options;
}

bool is_released(const std::weak_ptr<Task>& reference) {
  const TaskPointer task = reference.lock();
  return task == nullptr || task->is_released();
}

}  // namespace

TaskQueue::TaskQueue(Device& device, TaskQueueOptions options)
    : options_(effective(options)),
      first_(options.kind == QueueKind::device_default
                 ? device.default_queue()
                 : std::make_shared<Queue>(device, options.kind, options.priority)) {
  latest_ = &streams_.emplace_back(first_);
}

void TaskQueue::submit(const TaskPointer& task, Barrier barrier) {
  if (!is_out_of_order()) barrier = {};
  const bool is_gate = !is_out_of_order() || barrier.precedes_later;
  if (task->is_for_device() && !has_gates_ && !barrier.follows_earlier && !barrier.precedes_later) {
    task->schedule(true);
    if (task->is_released()) return;
    const Lock lock(order_mutex_);
    return note_submitted(task, is_gate);
  }

  const Lock lock(order_mutex_);
  std::erase_if(gates_, is_released);
  const auto follow = [](Task& follower, const WeakTasks& list) {
    for (const std::weak_ptr<Task>& earlier : list) follower.depend_on(earlier.lock());
  };
  follow(*task, gates_);
  // A host task is on no stream, so it depends on an empty device task that takes its place in the streams' order.
  if (!task->is_for_device() && (!is_out_of_order() || has_had_barrier_)) {
    const auto marker = std::make_shared<Task>(shared_from_this(), DeviceWork{});
    follow(*marker, gates_);
    marker->schedule();
    task->depend_on(marker);
  }
  if (barrier.follows_earlier) follow(*task, held_back_);
  task->follows_all_ = barrier.follows_earlier;
  task->is_barrier_ = barrier.precedes_later;
  has_had_barrier_ |= barrier.precedes_later;
  task->schedule(true);
  if (is_gate) gates_.clear();
  if (barrier.follows_earlier) held_back_.clear();
  note_submitted(task, is_gate);
}

void TaskQueue::note_submitted(const TaskPointer& task, bool is_gate) {
  if (!task->is_released()) {
    if (held_back_.size() >= next_sweep_) {
      std::erase_if(held_back_, is_released);
      next_sweep_ = 2 * held_back_.size() + 16;
    }
    held_back_.push_back(task);
    if (is_gate) gates_.push_back(task);
  }
  has_gates_ = !gates_.empty();
}

Tasks TaskQueue::held_back_tasks() {
  Tasks tasks;
  const Lock lock(order_mutex_);
  std::erase_if(held_back_, is_released);
  for (const std::weak_ptr<Task>& each : held_back_) {
    if (TaskPointer task = each.lock()) tasks.push_back(std::move(task));
  }
  return tasks;
}

/// The result always includes the first stream, since other code may submit to it too, and since querying it reports a
/// fault.
TaskQueue::Progress TaskQueue::busy_streams() {
  Progress busy;
  const Lock lock(mutex_);
  for (TaskStream& stream : streams_) {
    if (busy.empty() || stream.finished < stream.issued) busy.emplace_back(&stream, stream.issued);
  }
  return busy;
}

void TaskQueue::synchronize() {
  for (const TaskPointer& task : held_back_tasks()) task->wait_until_released();
  synchronize_streams();
}

bool TaskQueue::is_idle() { return held_back_tasks().empty() && streams_are_idle(); }

void TaskQueue::synchronize_streams() {
  for (const auto& [stream, issued] : busy_streams()) {
    stream->queue->synchronize();
    stream->note_finished(issued);
  }
}

bool TaskQueue::streams_are_idle() {
  return std::ranges::all_of(busy_streams(), [](const auto& entry) {
    const bool is_done = entry.first->queue->is_idle();
    if (is_done) entry.first->note_finished(entry.second);
    return is_done;
  });
}

}  // namespace heddle
