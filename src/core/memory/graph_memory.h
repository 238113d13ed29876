// The memory behind graphs' allocations. Its addresses are fixed when a node is made, but it needs backing only while
// it is in use. In between, the backing stays as a cache, which is taken back when others need the room.
#pragma once

#include <cstddef>
#include <list>
#include <memory>
#include <vector>

#include "core/memory/memory.h"
#include "core/memory/pool.h"

namespace heddle {

namespace backend {
class Reservation;
}

/// One thread at a time may grow it. Its owner keeps it until no pending work uses it.
class GraphBlock {
 public:
  /// Registered memory. Throws out_of_memory. A block that `is_for_peers` can be reached by other devices' kernels.
  GraphBlock(Device& device, size_t size, bool is_for_peers);
  GraphBlock(const GraphBlock&) = delete;
  ~GraphBlock();

  Device& device() const { return device_; }
  std::byte* address() const { return address_; }

  /// Whether it can serve for that many bytes, without wasting more than it serves.
  bool suits(size_t size, bool is_for_peers) const;
  /// For a size that suits. The new part gets its backing at the next pin.
  void grow_to(size_t size);

 private:
  friend class GraphMemory;

  Device& device_;
  std::shared_ptr<backend::Reservation> reservation_;  // Null for ordinary memory, which always has its backing.
  std::shared_ptr<const Allocation> memory_;
  std::byte* address_ = nullptr;
  size_t capacity_ = 0;

  // Under the lock of the device's GraphMemory.
  size_t size_ = 0;
  size_t backed_ = 0;
  size_t pins_ = 0;
  std::shared_ptr<Fence> last_use_;
  std::list<GraphBlock*>::iterator position_;  // In a list, if it has backing that could go and no pins.
  bool is_pending_ = false;
};

/// A device's graph blocks.
class GraphMemory final : public MemoryCache {
 public:
  static GraphMemory& of(Device& device);

  /// Backs the blocks in full, until each is unpinned as often. All or none. Throws out_of_memory.
  void pin(const std::vector<std::shared_ptr<GraphBlock>>& blocks);
  /// For a block that is pinned already.
  void pin_again(GraphBlock& block);
  /// The backing stays at least until the fence is done. With none, it stays for the latest that was given.
  void unpin(GraphBlock& block, const std::shared_ptr<Fence>& last_use);

  /// Gives back all the backing that nothing uses.
  void trim() { release_unused(); }

  /// `used` counts the allocations that have been launched and not freed, and `reserved` the backing.
  PoolUsage usage() const;
  void count_use(size_t allocated, size_t freed);
  void reset_peak_used();
  void reset_peak_reserved();

 private:
  friend class GraphBlock;

  explicit GraphMemory(Device& device) : MemoryCache(device) { enlist(); }

  size_t release_unused() override;
  void make_room(size_t size);

  // These need the lock.
  void set_backed(GraphBlock& block, size_t bytes);
  void unlist(GraphBlock& block);
  void poll(size_t most_pending);
  void release_finished(size_t keep);

  mutable std::mutex mutex_;
  std::list<GraphBlock*> pending_;   // Work may still use these.
  std::list<GraphBlock*> finished_;  // The longest unused first.
  size_t pending_bytes_ = 0;
  size_t finished_bytes_ = 0;
  size_t peak_busy_ = 0;
  PoolUsage usage_;
  Backpressure backpressure_;
};

}  // namespace heddle
