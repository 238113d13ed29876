// Reclaims cached memory when an allocation fails, and limits how far allocation runs ahead of pending frees.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

#include "support/error.h"

namespace heddle {

class Device;

/// The base class of anything that holds unused memory of one device, such as a pool.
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

  /// Between enlist and delist, any thread may call the virtual methods below. Those must not create or destroy a
  /// cache.
  void enlist();
  void delist();

  /// Releases all memory that no pending work uses. Returns how many more bytes can be released once that work is done.
  virtual size_t release_unused() = 0;
  virtual void synchronized() {}

 private:
  Device& device_;
};

/// Releases the device's cached memory and calls `allocate` again. If pending frees would make enough room, it keeps
/// retrying as they finish. Their queues may be waiting for the caller, so after some seconds with no progress it
/// throws out_of_memory. The caller must hold no cache's lock.
void retry_allocation(Device& device, size_t size, const std::function<void()>& allocate);

/// Calls `allocate`, which obtains `size` bytes of the device's memory. If that throws out_of_memory, this calls
/// retry_allocation.
void allocate_or_reclaim(Device& device, size_t size, const auto& allocate) {
  try {
    return allocate();
  } catch (const Error& error) {
    if (error.status() != Status::out_of_memory) throw;
  }
  retry_allocation(device, size, allocate);
}

/// Slows a thread that allocates far ahead of the queued work that frees. Making one queue wait for another's free
/// would also bound the memory, but deadlocks if the second queue waits for the first in a way that the runtime cannot
/// see. So the thread waits instead, and briefly: if that does not help, it may run twice as far ahead from then on.
class Backpressure {
 public:
  bool applies(size_t pending_bytes) const { return pending_bytes > limit_; }
  /// Waits until `is_relieved` returns true. On a timeout, raises the limit to twice `pending_bytes`.
  void wait(size_t pending_bytes, const std::function<bool()>& is_relieved);
  void reset() { limit_ = kFirstLimit; }

 private:
  static constexpr size_t kFirstLimit = 128 << 20;

  std::atomic<size_t> limit_ = kFirstLimit;
};

}  // namespace heddle
