// Taking back memory that is held for reuse, when an allocation finds none.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

#include "support/error.h"

namespace heddle {

class Device;

/// Holds unused memory of one device.
class MemoryCache {
 public:
  MemoryCache(const MemoryCache&) = delete;

  Device& device() const { return device_; }

  /// Tells the device's caches that the program has waited for some of its work.
  static void note_synchronization(Device& device);
  /// Calls release_unused on the device's caches, and returns the sum.
  static size_t release_all_unused(const Device& device);

 protected:
  explicit MemoryCache(Device& device) : device_(device) {}
  virtual ~MemoryCache() = default;

  /// Between these two, any thread may call the methods below. Those must not make or destroy a cache.
  void enlist();
  void delist();

  /// Gives back all that no pending work uses. Returns how many bytes will follow once such work is done.
  virtual size_t release_unused() = 0;
  virtual void synchronized() {}

 private:
  Device& device_;
};

/// Calls `allocate` again, after taking back what the device's caches hold. If pending frees would make room, it waits
/// for whichever comes first, but not for ever, since their queues may be waiting for the caller. It throws
/// out_of_memory in the end. The caller holds no cache's lock.
void retry_allocation(Device& device, size_t size, const std::function<void()>& allocate);

/// Calls `allocate`, which obtains `size` bytes of the device's or throws out_of_memory, and retries if it does.
void allocate_or_reclaim(Device& device, size_t size, const auto& allocate) {
  try {
    return allocate();
  } catch (const Error& error) {
    if (error.status() != Status::out_of_memory) throw;
  }
  retry_allocation(device, size, allocate);
}

/// Slows a caller that allocates far ahead of the work that frees. Making one queue wait for another's free would also
/// bound the memory, but deadlocks if that queue waits for the first in a way that the runtime cannot see. So the
/// caller waits instead, and briefly: if nothing is freed in that time, it may run twice as far ahead from then on.
class Backpressure {
 public:
  bool applies(size_t pending_bytes) const { return pending_bytes > limit_; }
  /// Waits until `is_relieved`, or else raises the limit.
  void wait(size_t pending_bytes, const std::function<bool()>& is_relieved);
  void reset() { limit_ = kFirstLimit; }

 private:
  static constexpr size_t kFirstLimit = 128 << 20;

  std::atomic<size_t> limit_ = kFirstLimit;
};

}  // namespace heddle
