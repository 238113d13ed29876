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

/// Whether the memory that the fence guards may be used again. After a fault it never may.
bool has_finished(Fence& fence);

/// A block is pending until its queue has passed the free, and finished once that has been seen. A queue passes its
/// frees in order, so only its oldest needs asking. Taking and adding take logarithmic time. It has no lock.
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

  /// Each takes the smallest block that fits, and of those the one that was freed last.
  std::optional<Block> take_finished(Sizes sizes);
  /// One that was freed on the point's queue, no later than the point.
  std::optional<Block> take_pending(Sizes sizes, QueuePoint point);
  std::optional<Block> take_any_pending(Sizes sizes);

  std::optional<Block> take_oldest_finished();

  /// Both look for pending blocks that have finished. The first asks a bounded number of
  /// queues: those that have freed lately, and the others in turn.
  void poll_some();
  void poll_all();

  size_t finished_bytes() const { return finished_.bytes(); }
  size_t pending_bytes() const { return pending_bytes_; }
  size_t pending_per_queue() const { return pending_.empty() ? 0 : pending_count_ / pending_.size(); }

 private:
  /// Blocks in the order of their numbers.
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

  std::array<uint64_t, kQueuesPolled> recent_queues_{};  // The latest first.
  uint64_t last_polled_queue_ = 0;
};

}  // namespace heddle
