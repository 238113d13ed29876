#include "core/lane.h"

#include "core/backend/device.h"
#include "core/device.h"
#include "core/event.h"
#include "core/image.h"
#include "core/memory.h"
#include "core/observer.h"

namespace heddle {
namespace {

Device* owner(const Place& place) {
  if (place.image) return &place.image->device();
  return place.allocation ? place.allocation->device : nullptr;
}

std::shared_ptr<backend::Queue> create_queue(const Lane& lane, int32_t priority) {
  std::shared_ptr<backend::Queue> queue = lane.device().backend().create_queue(priority);
  return observer ? observer->watch(std::move(queue), lane) : queue;
}

}  // namespace

Device* foreign_device(const Command& command, const Device& device) {
  const auto foreign = [&](const Place& place) -> Device* {
    Device* other = owner(place);
    if (!other || other->info().target == device.info().target) return nullptr;
    return device.info().memory_is_host && place.kind != MemoryKind::device ? nullptr : other;
  };
  if (const auto* fill = std::get_if<Fill>(&command.work)) return foreign(fill->to);
  const auto* copy = std::get_if<Copy>(&command.work);
  if (!copy) return nullptr;
  Device* other = foreign(copy->to);
  return other ? other : foreign(copy->from);
}

Lane::Lane(Device& device, QueueKind kind, int32_t priority)
    : device_(device), kind_(kind), queue_(create_queue(*this, priority)) {
  if (kind == QueueKind::device_default) device.queues().default_lane_ = this;
}

void Lane::order() {
  QueueSet& set = device_.queues();
  if (kind_ == QueueKind::device_default) {
    if (set.blocking_submissions_ != set.awaited_submissions_) set.order_default(*this);
  } else if (kind_ == QueueKind::blocking) {
    Lane* other = set.default_lane_;
    if (!other) return;
    const uint64_t submitted = other->submitted_;
    if (submitted == default_awaited_) return;
    if (submitted > other->finished_) queue_->wait(other->queue_->record(false));
    default_awaited_ = submitted;
  }
}

void Lane::submit(Command&& command) {
  if (const auto* signal = std::get_if<Signal>(&command.work)) {
    signal->event->set_record({record(signal->event->is_timed())});
  } else if (const auto* awaited = std::get_if<Wait>(&command.work)) {
    if (const std::shared_ptr<Fence> fence = awaited->event->record().fence) wait(fence);
  } else if (const auto* marker = std::get_if<Marker>(&command.work)) {
    if (marker->prefetch) queue_->prefetch(*marker->prefetch);
    note_work();
  } else if (foreign_device(command, device_)) {
    submit_across_back_ends(std::move(command));
  } else {
    queue_->submit(std::move(command));
    note_work();
  }
}

void Lane::submit_across_back_ends(Command&& command) {
  Device& other = *foreign_device(command, device_);
  const auto run_on = [](backend::Queue& queue, Command&& transfer) {
    queue.submit(std::move(transfer));
    queue.synchronize();
  };
  if (device_.info().memory_is_host) {
    // Only the other back end reaches both ends, so it does the work while this lane waits.
    queue_->submit({HostCall{[run_on, &other, &own = device_, transfer = std::move(command)]() mutable {
      try {
        run_on(*other.backend().create_queue(0), std::move(transfer));
      } catch (const Error& error) {
        own.fault().raise(error.status(), error.what());
      }
    }}});
    note_work();
    return;
  }
  // A driver may touch memory that it does not know at any time, so the caller waits on both sides of the work.
  queue_->synchronize();
  const bool is_fill = std::holds_alternative<Fill>(command.work);
  run_on(is_fill ? *other.backend().create_queue(0) : *queue_, std::move(command));
}

void Lane::launch(const std::shared_ptr<backend::Plan>& plan) {
  queue_->launch(plan);
  note_work();
}

std::shared_ptr<Fence> Lane::record(bool timed) {
  std::shared_ptr<Fence> fence = queue_->record(timed);
  note_work();
  return fence;
}

void Lane::wait(const std::shared_ptr<Fence>& fence) {
  if (fence->device().info().target == device_.info().target) {
    queue_->wait(fence);
  } else if (!device_.info().memory_is_host) {
    // The awaited work may need the driver, which calls that wait for this lane would keep from it. So the caller
    // waits.
    fence->wait();
  } else {
    queue_->submit({HostCall{[fence, &own = device_] {
      try {
        fence->wait();
      } catch (const Error& error) {
        own.fault().raise(error.status(), error.what());
      }
    }}});
  }
  note_work();
}

void Lane::keep_alive(std::shared_ptr<const void> object) {
  drop_finished_objects();
  std::shared_ptr<Fence> fence = queue_->record(false);
  {
    const std::lock_guard lock(kept_mutex_);
    kept_.push_back({std::move(fence), std::move(object)});
    keeps_objects_ = true;
  }
  note_work();
}

void Lane::synchronize() {
  const uint64_t submitted = submitted_;
  queue_->synchronize();
  note_finished(submitted);
}

bool Lane::is_idle() {
  const uint64_t submitted = submitted_;
  if (!queue_->is_idle()) return false;
  note_finished(submitted);
  return true;
}

void Lane::retire_if_idle() noexcept {
  try {
    if (is_active_) is_idle();
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the fault stays with the device, and later calls report it.
  }
}

void Lane::note_work() {
  QueueSet& set = device_.queues();
  ++submitted_;
  if (!is_active_) set.activate(*this);
  if (kind_ == QueueKind::blocking) ++set.blocking_submissions_;
}

void Lane::note_finished(uint64_t count) {
  drop_finished_objects();
  if (is_active_) device_.queues().retire(*this, count);
}

void Lane::drop_finished_objects() {
  if (!keeps_objects_) return;
  std::list<Kept> finished;  // Destroyed after the lock is released.
  const std::lock_guard lock(kept_mutex_);
  while (!kept_.empty() && kept_.front().until->is_done()) finished.splice(finished.end(), kept_, kept_.begin());
  keeps_objects_ = !kept_.empty();
}

std::vector<std::shared_ptr<Lane>> QueueSet::active_lanes() {
  const std::lock_guard lock(mutex_);
  return active_;
}

std::vector<std::shared_ptr<Lane>> QueueSet::active_blocking_lanes() {
  std::vector<std::shared_ptr<Lane>> lanes;
  const std::lock_guard lock(mutex_);
  for (const auto& lane : active_) {
    if (lane->kind_ == QueueKind::blocking) lanes.push_back(lane);
  }
  return lanes;
}

void QueueSet::activate(Lane& lane) {
  constexpr size_t kSmallSet = 16;
  {
    const std::lock_guard lock(mutex_);
    if (lane.is_active_) return;
    lane.active_index_ = active_.size();
    active_.push_back(lane.shared_from_this());
    lane.is_active_ = true;
    if (active_.size() < prune_size_ + kSmallSet) return;
    prune_size_ = 2 * active_.size();
  }
  // A program that never synchronises must not pile up finished lanes.
  for (const auto& other : active_lanes()) other->retire_if_idle();
  const std::lock_guard lock(mutex_);
  prune_size_ = 2 * active_.size();
}

void QueueSet::retire(Lane& lane, uint64_t finished) {
  const std::lock_guard lock(mutex_);
  if (finished > lane.finished_) lane.finished_ = finished;
  if (!lane.is_active_) return;
  // Either a submitter sees the flag cleared, or this sees its submission.
  lane.is_active_ = false;
  if (lane.submitted_ != finished) {
    lane.is_active_ = true;
    return;
  }
  active_.back()->active_index_ = lane.active_index_;
  std::swap(active_[lane.active_index_], active_.back());
  active_.pop_back();
}

void QueueSet::order_default(Lane& lane) {
  const std::lock_guard lock(order_mutex_);
  const uint64_t submissions = blocking_submissions_;
  for (const auto& other : active_blocking_lanes()) {
    const uint64_t submitted = other->submitted_;
    if (submitted == other->awaited_by_default_) {
      other->retire_if_idle();
      continue;
    }
    lane.queue_->wait(other->queue_->record(false));
    other->awaited_by_default_ = submitted;
  }
  awaited_submissions_ = submissions;
}

}  // namespace heddle
