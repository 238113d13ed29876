// The memory behind graphs' allocations. An allocation's address is fixed when its node is made, but it needs physical
// backing only while it is in use. Between uses the backing is kept as a cache, and released when memory runs short.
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

/// The address range of a graph allocation. One thread at a time may grow it. Its owner keeps it until no pending work
/// uses it.
class GraphBlock {
 public:
  /// Adds the range to the registry. Throws out_of_memory. Other devices' kernels can reach a block that
  /// `is_for_peers`.
  GraphBlock(Device& device, size_t size, bool is_for_peers);
  GraphBlock(const GraphBlock&) = delete;
  ~GraphBlock();

  Device& device() const { return device_; }
  std::byte* address() const { return address_; }

  /// Whether the block can be reused for that many bytes, which must fit and be at least half of its present size.
  bool suits(size_t size, bool is_for_peers) const;
  /// `size` must be one that suits() accepts. The added range gets its backing at the next pin.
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
  // Its place in GraphMemory's lists, if it is unpinned and can be decommitted.
  std::list<GraphBlock*>::iterator position_;
  bool is_pending_ = false;
};

/// Manages the backing of one device's graph blocks.
class GraphMemory final : public MemoryCache {
 public:
  static GraphMemory& of(Device& device);

  /// Gives the blocks their full backing, which stays until every pin is undone. Pins all or none. Throws
  /// out_of_memory.
  void pin(const std::vector<std::shared_ptr<GraphBlock>>& blocks);
  /// Adds a pin to a block that is pinned already, and so cannot fail.
  void pin_again(GraphBlock& block);
  /// The backing stays at least until `last_use` is done. If that is null, the fence from an earlier call still
  /// applies.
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
  std::list<GraphBlock*> pending_;   // Unpinned blocks that pending work may still use.
  std::list<GraphBlock*> finished_;  // Unpinned blocks that nothing uses, least recently used first.
  size_t pending_bytes_ = 0;
  size_t finished_bytes_ = 0;
  size_t peak_busy_ = 0;
  PoolUsage usage_;
  Backpressure backpressure_;
};

}  // namespace heddle
