// Memory pools, which allocate and free in a queue's order, as hipMallocAsync and hipFreeAsync do.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "core/memory/free_blocks.h"
#include "core/memory/memory.h"
#include "core/memory/reclaim.h"

namespace heddle {

class Queue;

/// In bytes. Reserved memory is what is in use, plus what the pool keeps for reuse.
struct PoolUsage {
  size_t used = 0;
  size_t reserved = 0;
  size_t peak_used = 0;
  size_t peak_reserved = 0;
};

/// The cases in which a queue may reuse memory that another queue freed, with no synchronisation by the host in
/// between. All are allowed by default.
enum class Reuse : uint8_t {
  after_events,   // The queue has waited for a fence that follows the free.
  opportunistic,  // Polling shows that the free is done.
  by_waiting,     // The pool makes the queue, or the calling thread, wait for the free.
};

/// Keeps freed memory for reuse: at once on the queue that freed it, and on other queues as Reuse allows. Suppose that
/// queue A frees a block of 1 MiB while its kernels are still running, and a request for 900 KiB follows:
///
///  - On A, the request gets that block, since A's later work runs after the free anyway.
///  - On queue B, it gets the block if B has waited for an event that A recorded after the free, or if polling shows
///    that A has reached the free. Otherwise the pool allocates a new block.
///  - If the device has no room for a new block, the pool makes B wait for A's free.
///
/// Blocks are never split, so a request for 100 KiB would get a new one. Before it allocates a block, the pool releases
/// unused ones, so that it reserves at most about twice the peak that has been in use or pending at once.
///
/// A pool's allocations keep it alive. Make it with std::make_shared.
class MemoryPool final : public MemoryCache, public std::enable_shared_from_this<MemoryPool> {
 public:
  explicit MemoryPool(Device& device, MemoryKind kind = MemoryKind::device);
  ~MemoryPool() override;

  /// Allocates memory for the work that follows on `queue`, and adds it to the registry. Throws as heddle::allocate
  /// does, and capture_unsupported if the queue is capturing.
  std::shared_ptr<const Allocation> allocate(size_t size, Queue& queue);

  /// Gives back unused memory until no more than `keep` bytes are reserved.
  void trim(size_t keep);

  /// How much may stay reserved once the device or a queue of it has been synchronised. It starts at 0.
  size_t release_threshold() const { return release_threshold_; }
  void set_release_threshold(size_t bytes) { release_threshold_ = bytes; }

  bool allows(Reuse reuse) const { return !forbidden_[static_cast<size_t>(reuse)]; }
  void allow(Reuse reuse, bool is_allowed) { forbidden_[static_cast<size_t>(reuse)] = !is_allowed; }

  PoolUsage usage() const;
  void reset_peak_used();
  void reset_peak_reserved();

  /// For the core: trims each of the device's pools to its threshold, and finishes deferred frees.
  static void trim_all(Device& device);

 private:
  friend void free_in_order(const std::shared_ptr<const Allocation>& allocation, Queue& queue);

  using Block = FreeBlocks::Block;

  size_t release_unused() override;
  void synchronized() override;

  Block obtain_block(size_t size, Queue& queue);
  std::optional<Block> take_ready(FreeBlocks::Sizes sizes, const Queue& queue);
  std::optional<Block> take_after_pause(FreeBlocks::Sizes sizes, const Queue& queue);
  std::optional<Block> take_by_waiting(FreeBlocks::Sizes sizes, Queue& queue);
  void make_room(size_t size);
  Block reserve_block(size_t size);
  void release_finished(size_t keep);
  void put_block(const Allocation& allocation, std::shared_ptr<Fence> freed);

  const MemoryKind kind_;
  std::atomic<size_t> release_threshold_ = 0;
  std::array<std::atomic<bool>, 3> forbidden_{};
  Backpressure backpressure_;

  mutable std::mutex mutex_;
  FreeBlocks free_;
  std::unordered_map<const std::byte*, size_t> lent_;  // The sizes of the blocks in use.
  PoolUsage usage_;
  size_t peak_busy_ = 0;  // The most bytes that were in use or pending at once, since the pool was last trimmed.
};

/// Removes an allocation, from a pool or not, from the registry now, and frees it once the queue's earlier work is
/// done. Throws invalid_value for a variable or a second free, and capture_unsupported if the queue is capturing.
void free_in_order(const std::shared_ptr<const Allocation>& allocation, Queue& queue);

}  // namespace heddle
