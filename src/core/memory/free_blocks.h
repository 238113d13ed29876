// The blocks that a pool keeps for reuse.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>

#include "core/memory/memory.h"
#include "core/queue/fence.h"

namespace heddle {

/// Whether the memory that the fence guards may be reused. Returns false after a fault, instead of throwing.
bool has_finished(Fence& fence);

/// Freed blocks, indexed by queue and by size. A block is *pending* until its queue is seen to have reached the free,
/// and *finished* afterwards. A queue reaches its frees in order, so polling stops at its oldest block that is still
/// pending. Taking and adding take logarithmic time. Not thread-safe.
class FreeBlocks {
 public:
  struct Block {
    Allocation memory;             // With the block's whole size.
    std::shared_ptr<Fence> freed;  // Null once it is finished.
  };
  struct Sizes {
    size_t least = 0;
    size_t most = 0;
  };

  void add(Block block);

  /// The next three take the smallest block that fits, and of equal blocks the most recently freed.
  std::optional<Block> take_finished(Sizes sizes);
  /// Takes a block that was freed on the point's queue, no later than the point.
  std::optional<Block> take_pending(Sizes sizes, QueuePoint point);
  std::optional<Block> take_any_pending(Sizes sizes);

  std::optional<Block> take_oldest_finished();

  /// Both move the blocks whose fences are done from pending to finished. poll_some asks a bounded number of queues:
  /// those that freed most recently, and a few others in rotation.
  void poll_some();
  void poll_all();

  size_t finished_bytes() const { return finished_.bytes(); }
  size_t pending_bytes() const { return pending_bytes_; }
  size_t pending_per_queue() const { return pending_.empty() ? 0 : pending_count_ / pending_.size(); }

 private:
  /// Blocks indexed by size and by a sequence number, which for a pending block is that of its fence's QueuePoint.
  class List {
   public:
    bool empty() const { return blocks_.empty(); }
    size_t bytes() const { return bytes_; }
    uint64_t oldest() const { return blocks_.begin()->first; }
    const Block& at(uint64_t number) const { return blocks_.at(number); }

    void add(uint64_t number, Block block);
    std::optional<uint64_t> find(Sizes sizes, uint64_t latest) const;
    Block take(uint64_t number);

   private:
    std::map<uint64_t, Block> blocks_;
    std::set<std::pair<size_t, uint64_t>> by_size_;
    size_t bytes_ = 0;
  };
  using ByQueue = std::map<uint64_t, List>;

  static constexpr size_t kQueuesPolled = 8;

  Block take_from(ByQueue::iterator queue, uint64_t number);
  void poll(ByQueue::iterator queue);

  ByQueue pending_;  // No list is empty.
  size_t pending_bytes_ = 0;
  size_t pending_count_ = 0;
  List finished_;
  uint64_t finishes_ = 0;

  std::array<uint64_t, kQueuesPolled> recent_queues_{};  // Queue ids, the most recent to free a block first.
  uint64_t last_polled_queue_ = 0;
};

}  // namespace heddle
