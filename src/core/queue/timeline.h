// Which work is known to come before which, without asking a device.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>

#include "core/queue/fence.h"

namespace heddle {

/// Numbers one queue's fences, and remembers the latest fence that it has waited for from each of a few other queues.
class QueueTimeline {
 public:
  /// Unused entries have queue 0.
  using Points = std::array<QueuePoint, 4>;

  uint64_t id() const { return id_; }

  /// Call this before recording the fence. The fence then covers all work that was submitted before any lower number
  /// was taken.
  QueuePoint next_point() { return {id_, ++last_number_}; }

  void note_wait(QueuePoint point) {
    if (point.queue == 0 || point.queue == id_) return;
    const std::lock_guard lock(mutex_);
    auto* slot = std::ranges::find(awaited_, point.queue, &QueuePoint::queue);
    if (slot == awaited_.end()) slot = &(awaited_[replaced_++ % awaited_.size()] = point);
    slot->number = std::max(slot->number, point.number);
  }

  Points awaited() const {
    const std::lock_guard lock(mutex_);
    return awaited_;
  }

 private:
  static inline std::atomic<uint64_t> last_id_ = 0;

  const uint64_t id_ = ++last_id_;
  std::atomic<uint64_t> last_number_ = 0;
  mutable std::mutex mutex_;
  Points awaited_{};
  size_t replaced_ = 0;
};

}  // namespace heddle
