// A parallel loop that several threads share, over a launch's blocks or the pieces of a large copy.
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

/// The handle through which one thread takes batches from a job. The thread that started the job is its *owner*, and
/// workers that join it are *helpers*.
class Share {
 public:
  Share(Job& job, Workers& workers, bool is_helper);

  /// Takes the next batch, or returns false if there is none. A helper also gets false while a queue is waiting for a
  /// worker, so that it goes to run that queue.
  bool take(Batch& batch);

  /// Call this between items. It pauses the thread while work of higher priority needs its core.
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

/// A range of items that threads take in batches of neighbours, lowest first. The lowest unfinished item is therefore
/// always running, so an item may wait for earlier ones.
///
/// This is guided self-scheduling: with N threads, a batch is 1 / 2N of the items that are left, up to `largest_batch`.
/// For 1,000 blocks on 4 threads, the batches are [0, 125), [125, 234), [234, 329) and so on, down to single blocks.
/// Large batches keep the cost of scheduling low, and the small last ones let the threads finish together.
class Job {
 public:
  Job(uint64_t items, uint64_t largest_batch, uint32_t max_threads = UINT32_MAX)
      : items_(items), largest_batch_(largest_batch), max_threads_(max_threads) {}

  /// Called on each thread that takes part. Runs batches until `share` has no more, or calls cancel() and returns.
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
  uint64_t divisor_ = 1;    // A batch is the items that are left, divided by this.
  uint32_t vacancies_ = 0;  // How many more helpers the job wants.
  bool owner_sleeps_ = false;
  std::atomic<uint32_t> helpers_ = 0;
  alignas(kCacheLineBytes) std::atomic<uint64_t> next_ = 0;
};

}  // namespace heddle::cpu
