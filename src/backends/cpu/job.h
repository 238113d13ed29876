// Work that several threads share: a launch's blocks, or the pieces of a large copy.
#pragma once

#include <atomic>
#include <cstdint>

#include "backends/cpu/x86.h"

namespace heddle::cpu {

class Job;
class Workers;

/// A queue's priority as an index, with the most urgent first.
using Level = uint8_t;
inline constexpr Level kLevels = 3;
inline constexpr Level kNormalLevel = 1;

struct Batch {
  uint64_t begin = 0;
  uint64_t end = 0;
};

/// One thread's part in a job.
class Share {
 public:
  Share(Job& job, Workers& workers, bool is_helper);

  /// False when there is none for this thread. A helper gets no more while a queue is waiting for a worker.
  bool take(Batch& batch);

  /// Call it between items. It pauses the thread while more urgent work needs its core.
  void give_way() {
    if (surplus_.load(std::memory_order_relaxed) != 0) [[unlikely]]
      pause();
  }

 private:
  void pause();

  Job& job_;
  Workers& workers_;
  const std::atomic<uint32_t>& surplus_;
  const bool is_helper_;
  uint64_t next_pause_ns_ = 0;
};

/// Items that threads take in batches of neighbours, lowest first. So the lowest unfinished item is always running,
/// and an item may wait for earlier ones.
class Job {
 public:
  Job(uint64_t items, uint64_t largest_batch, uint32_t max_threads = UINT32_MAX)
      : items_(items), largest_batch_(largest_batch), max_threads_(max_threads) {}

  /// Runs batches for as long as the share has any, or until it has called cancel().
  virtual void run(Share& share) noexcept = 0;

  /// Drops the batches that have not begun.
  void cancel() { next_ = items_; }

 protected:
  ~Job() = default;

 private:
  friend class Share;
  friend class Workers;

  const uint64_t items_;
  const uint64_t largest_batch_;
  const uint32_t max_threads_;
  Level level_ = kNormalLevel;
  uint64_t divisor_ = 1;    // A batch is this fraction of what is left, so that the threads finish together.
  uint32_t vacancies_ = 0;  // For more helpers.
  bool owner_sleeps_ = false;
  std::atomic<uint32_t> helpers_ = 0;
  alignas(kCacheLineBytes) std::atomic<uint64_t> next_ = 0;
};

}  // namespace heddle::cpu
