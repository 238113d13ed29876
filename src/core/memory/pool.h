// Allocation in queue order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>

#include "core/memory/memory.h"

namespace heddle {

class Fence;
class Queue;

/// In bytes. Reserved memory is what is in use, plus what the pool keeps for reuse.
struct PoolUsage {
  size_t used = 0;
  size_t reserved = 0;
  size_t peak_used = 0;
  size_t peak_reserved = 0;
};

/// Keeps freed memory for reuse: at once on the queue that freed it, and elsewhere once that queue has passed the
/// free. Its allocations keep it alive. Make it with std::make_shared.
class MemoryPool : public std::enable_shared_from_this<MemoryPool> {
 public:
  explicit MemoryPool(Device& device, MemoryKind kind = MemoryKind::device);
  ~MemoryPool();

  Device& device() const { return device_; }

  /// Registered memory for the work that follows on `queue`. Throws as heddle::allocate does, and capture_unsupported
  /// if the queue is capturing.
  std::shared_ptr<const Allocation> allocate(size_t size, Queue& queue);

  /// Gives back unused memory until no more than `keep` bytes are reserved.
  void trim(size_t keep);

  /// How much may stay reserved once the device or a queue of it has been synchronised. It starts at 0.
  size_t release_threshold() const;
  void set_release_threshold(size_t bytes);

  PoolUsage usage() const;
  void reset_peak_used();
  void reset_peak_reserved();

  /// For the core: trims each of the device's pools to its threshold.
  static void trim_all(const Device& device);

 private:
  friend void free_in_order(const std::shared_ptr<const Allocation>& allocation, Queue& queue);

  struct Block {
    Allocation memory;
    std::shared_ptr<Fence> freed;
    uint64_t queue_id = 0;
  };

  Allocation reserve_block(size_t size);
  bool take_block(size_t size, const Queue& queue, Allocation& memory);
  void put_block(const Allocation& allocation, std::shared_ptr<Fence> freed, const Queue& queue);

  Device& device_;
  const MemoryKind kind_;
  mutable std::mutex mutex_;
  std::multimap<size_t, Block> blocks_;
  PoolUsage usage_;
  size_t release_threshold_ = 0;
};

/// Takes an allocation, from a pool or not, out of the registry now, and frees it when the queue gets here.
/// Throws invalid_value for a variable or a second free, and capture_unsupported if the queue is capturing.
void free_in_order(const std::shared_ptr<const Allocation>& allocation, Queue& queue);

}  // namespace heddle
