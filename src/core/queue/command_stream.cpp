#include "core/queue/command_stream.h"

#include "core/backend/device.h"
#include "core/device/device.h"
#include "core/graph/allocations.h"
#include "core/observer.h"
#include "core/queue/across_back_ends.h"
#include "core/queue/event.h"

namespace heddle {
namespace {

std::shared_ptr<backend::Queue> create_queue(const CommandStream& stream, int32_t priority) {
  std::shared_ptr<backend::Queue> queue = stream.device().backend().create_queue(priority);
  return observer ? observer->watch(std::move(queue), stream) : queue;
}

}  // namespace

CommandStream::CommandStream(Device& device, QueueKind kind, int32_t priority)
    : device_(device), kind_(kind), priority_(priority), queue_(create_queue(*this, priority)) {
  if (kind == QueueKind::device_default) device.streams().default_stream_ = this;
}

void CommandStream::order() {
  ActiveStreams& set = device_.streams();
  if (kind_ == QueueKind::device_default) {
    if (set.blocking_submissions_ != set.awaited_submissions_) set.order_default(*this);
  } else if (kind_ == QueueKind::blocking) {
    CommandStream* other = set.default_stream_;
    if (!other) return;
    const uint64_t submitted = other->submitted_;
    if (submitted == default_awaited_) return;
    if (submitted > other->finished_) queue_->wait(other->queue_->record(false));
    default_awaited_ = submitted;
  }
}

void CommandStream::submit(Command&& command) {
  if (const auto* signal = std::get_if<Signal>(&command.work)) {
    signal->event->set_record({record(signal->event->is_timed())});
  } else if (const auto* awaited = std::get_if<Wait>(&command.work)) {
    if (const std::shared_ptr<Fence> fence = awaited->event->record().fence) wait(fence);
  } else if (const auto* marker = std::get_if<Marker>(&command.work)) {
    if (marker->prefetch) queue_->prefetch(*marker->prefetch);
    note_work();
  } else if (const auto* free = std::get_if<Free>(&command.work)) {
    free->memory->free(record(false));
    keep_alive(free->memory);
  } else if (foreign_device(command, device_)) {
    submit(across_back_ends(std::move(command), device_));
  } else if (needs_words_on_host(command, device_)) {
    submit(words_on_host(command));
  } else {
    queue_->submit(std::move(command));
    note_work();
  }
}

void CommandStream::launch(const std::shared_ptr<backend::Plan>& plan) {
  queue_->launch(plan);
  note_work();
}

std::shared_ptr<Fence> CommandStream::record(bool timed) {
  const QueuePoint point = timeline_.next_point();
  std::shared_ptr<Fence> fence = queue_->record(timed);
  if (fence) fence->point = point;
  note_work();
  return fence;
}

void CommandStream::wait(const std::shared_ptr<Fence>& fence) {
  if (device_.info().memory_is_host && fence->device().info().target != device_.info().target) {
    queue_->submit(wait_across_back_ends(fence, device_));
  } else {
    queue_->wait(fence);
  }
  timeline_.note_wait(fence->point);
  note_work();
}

void CommandStream::keep_alive(std::shared_ptr<const void> object) {
  drop_finished_objects();
  std::shared_ptr<Fence> fence = queue_->record(false);
  {
    const std::lock_guard lock(kept_mutex_);
    kept_.push_back({std::move(fence), std::move(object)});
    keeps_objects_ = true;
  }
  note_work();
}

void CommandStream::synchronize() {
  const uint64_t submitted = submitted_;
  queue_->synchronize();
  note_finished(submitted);
}

bool CommandStream::is_idle() {
  const uint64_t submitted = submitted_;
  if (!queue_->is_idle()) return false;
  note_finished(submitted);
  return true;
}

bool CommandStream::has_drained() {
  const uint64_t submitted = submitted_;
  if (!queue_->has_drained()) return false;
  note_finished(submitted);
  return true;
}

void CommandStream::retire_if_idle() noexcept {
  try {
    if (is_active_) has_drained();
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the fault stays with the device, and later calls report it.
  }
}

void CommandStream::note_work() {
  ActiveStreams& set = device_.streams();
  ++submitted_;
  if (!is_active_) set.activate(*this);
  if (kind_ == QueueKind::blocking) ++set.blocking_submissions_;
}

void CommandStream::note_finished(uint64_t count) {
  drop_finished_objects();
  if (is_active_) device_.streams().retire(*this, count);
}

void CommandStream::drop_finished_objects() {
  if (!keeps_objects_) return;
  std::list<Kept> finished;  // Destroyed after the lock is released.
  const std::lock_guard lock(kept_mutex_);
  while (!kept_.empty() && kept_.front().until->is_done()) finished.splice(finished.end(), kept_, kept_.begin());
  keeps_objects_ = !kept_.empty();
}

std::vector<std::shared_ptr<CommandStream>> ActiveStreams::all() {
  const std::lock_guard lock(mutex_);
  return active_;
}

std::vector<std::shared_ptr<CommandStream>> ActiveStreams::blocking() {
  std::vector<std::shared_ptr<CommandStream>> streams;
  const std::lock_guard lock(mutex_);
  for (const auto& stream : active_) {
    if (stream->kind_ == QueueKind::blocking) streams.push_back(stream);
  }
  return streams;
}

void ActiveStreams::activate(CommandStream& stream) {
  constexpr size_t kSmallSet = 16;
  {
    const std::lock_guard lock(mutex_);
    if (stream.is_active_) return;
    stream.active_index_ = active_.size();
    active_.push_back(stream.shared_from_this());
    stream.is_active_ = true;
    if (active_.size() < prune_size_ + kSmallSet) return;
    prune_size_ = 2 * active_.size();
  }
  // A program that never synchronises must not pile up finished streams.
  for (const auto& other : all()) other->retire_if_idle();
  const std::lock_guard lock(mutex_);
  prune_size_ = 2 * active_.size();
}

void ActiveStreams::retire(CommandStream& stream, uint64_t finished) {
  const std::lock_guard lock(mutex_);
  if (finished > stream.finished_) stream.finished_ = finished;
  if (!stream.is_active_) return;
  // Clear the flag before reading the count. A concurrent note_work then either sees the flag cleared and activates the
  // stream again, or has its submission seen here.
  stream.is_active_ = false;
  if (stream.submitted_ != finished) {
    stream.is_active_ = true;
    return;
  }
  active_.back()->active_index_ = stream.active_index_;
  std::swap(active_[stream.active_index_], active_.back());
  active_.pop_back();
}

void ActiveStreams::order_default(CommandStream& stream) {
  const std::lock_guard lock(order_mutex_);
  const uint64_t submissions = blocking_submissions_;
  for (const auto& other : blocking()) {
    const uint64_t submitted = other->submitted_;
    if (submitted == other->awaited_by_default_) {
      other->retire_if_idle();
      continue;
    }
    stream.queue_->wait(other->queue_->record(false));
    other->awaited_by_default_ = submitted;
  }
  awaited_submissions_ = submissions;
}

}  // namespace heddle
