// A process that exits waits for its kernels that may print, as on ROCm, so that no output is lost. It gives up on
// those that run on for some seconds and print nothing.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "core/backend/queue.h"

namespace heddle {

/// The state of work that the exit may wait for. Work that is `gone` is not polled again.
enum class ExitWork : uint8_t { busy, idle, gone };

/// Work that the exit waits for. Create lists with `new`, and never delete them.
class ExitList {
 public:
  /// `warning`, if not null, is printed if the exit gives up.
  explicit ExitList(const char* warning) : warning_(warning) {}

  /// `look` polls the work, and must not throw. Later calls of add may call it too, to drop entries that are gone.
  void add(std::function<ExitWork()> look);

 private:
  struct Entry {
    ExitWork state() const;

    std::function<ExitWork()> look;
    unsigned fork_depth = 0;
  };

  void wait();

  const char* const warning_;
  std::mutex mutex_;
  std::vector<Entry> entries_;
  size_t next_sweep_ = 0;
  bool has_handler_ = false;
};

/// Makes the process's exit wait for one queue. Each back end's queue has one as a member.
class ExitWait {
 public:
  /// Call this for each launch that may print. `queue` is the owner of this object, and has `weak_from_this`.
  void include(auto& queue) {
    if (!is_included_.load(std::memory_order_relaxed) && !is_included_.exchange(true)) add(queue.weak_from_this());
  }

  /// Call this when a kernel prints, to extend the exit's deadline.
  static void note_output();

 private:
  static void add(std::weak_ptr<backend::Queue> queue);

  std::atomic<bool> is_included_ = false;
};

}  // namespace heddle
