// A process that exits waits for its kernels that may print, as on ROCm, so that no output is lost. It gives up on
// those that run on for some seconds and print nothing.
#pragma once

#include <atomic>
#include <memory>

#include "core/backend/queue.h"

namespace heddle {

/// A member of each back end's queue.
class ExitWait {
 public:
  /// For each launch that may print. `queue` is the owner, which has `weak_from_this`.
  void include(auto& queue) {
    if (!is_included_.load(std::memory_order_relaxed) && !is_included_.exchange(true)) add(queue.weak_from_this());
  }

  /// Tells that a kernel has just printed.
  static void note_output();

 private:
  static void add(std::weak_ptr<backend::Queue> queue);

  std::atomic<bool> is_included_ = false;
};

}  // namespace heddle
