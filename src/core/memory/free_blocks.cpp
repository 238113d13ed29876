#include "core/memory/free_blocks.h"

#include <algorithm>

#include "support/error.h"

namespace heddle {

bool has_finished(Fence& fence) {
  try {
    return fence.has_passed();
  } catch (const Error&) {
    return false;
  }
}

void FreeBlocks::List::add(uint64_t number, Block block) {
  bytes_ += block.memory.size;
  by_size_.emplace(block.memory.size, number);
  blocks_.emplace(number, std::move(block));
}

// A pool rounds its sizes, so only a few dozen lie in the range that it asks for.
std::optional<uint64_t> FreeBlocks::List::find(Sizes sizes, uint64_t latest) const {
  auto oldest = by_size_.lower_bound({sizes.least, 0});
  while (oldest != by_size_.end() && oldest->first <= sizes.most) {
    if (oldest->second <= latest) return std::prev(by_size_.upper_bound({oldest->first, latest}))->second;
    oldest = by_size_.upper_bound({oldest->first, UINT64_MAX});
  }
  return std::nullopt;
}

FreeBlocks::Block FreeBlocks::List::take(uint64_t number) {
  Block block = std::move(blocks_.extract(number).mapped());
  by_size_.erase({block.memory.size, number});
  bytes_ -= block.memory.size;
  return block;
}

void FreeBlocks::add(Block block) {
  const QueuePoint point = block.freed->point;
  pending_bytes_ += block.memory.size;
  ++pending_count_;
  pending_[point.queue].add(point.number, std::move(block));
  auto* place = std::find(recent_queues_.begin(), recent_queues_.end() - 1, point.queue);
  std::shift_right(recent_queues_.begin(), place + 1, 1);
  recent_queues_.front() = point.queue;
}

std::optional<FreeBlocks::Block> FreeBlocks::take_finished(Sizes sizes) {
  const std::optional<uint64_t> number = finished_.find(sizes, UINT64_MAX);
  return number ? std::optional(finished_.take(*number)) : std::nullopt;
}

std::optional<FreeBlocks::Block> FreeBlocks::take_pending(Sizes sizes, QueuePoint point) {
  const auto queue = pending_.find(point.queue);
  if (queue == pending_.end()) return std::nullopt;
  const std::optional<uint64_t> number = queue->second.find(sizes, point.number);
  return number ? std::optional(take_from(queue, *number)) : std::nullopt;
}

std::optional<FreeBlocks::Block> FreeBlocks::take_any_pending(Sizes sizes) {
  for (auto queue = pending_.begin(); queue != pending_.end(); ++queue) {
    if (const std::optional<uint64_t> number = queue->second.find(sizes, UINT64_MAX)) return take_from(queue, *number);
  }
  return std::nullopt;
}

std::optional<FreeBlocks::Block> FreeBlocks::take_oldest_finished() {
  return finished_.empty() ? std::nullopt : std::optional(finished_.take(finished_.oldest()));
}

FreeBlocks::Block FreeBlocks::take_from(ByQueue::iterator queue, uint64_t number) {
  Block block = queue->second.take(number);
  if (queue->second.empty()) pending_.erase(queue);
  pending_bytes_ -= block.memory.size;
  --pending_count_;
  return block;
}

void FreeBlocks::poll(ByQueue::iterator queue) {
  for (bool is_last = false; !is_last;) {
    const uint64_t number = queue->second.oldest();
    const Block& oldest = queue->second.at(number);
    if (!has_finished(*oldest.freed)) return;
    is_last = queue->second.bytes() == oldest.memory.size;
    finished_.add(++finishes_, {take_from(queue, number).memory, nullptr});
  }
}

void FreeBlocks::poll_some() {
  if (pending_.size() <= 2 * kQueuesPolled) return poll_all();
  for (const uint64_t id : recent_queues_) {
    if (const auto queue = pending_.find(id); queue != pending_.end()) poll(queue);
  }
  for (size_t polled = 0; polled < kQueuesPolled; ++polled) {
    auto queue = pending_.upper_bound(last_polled_queue_);
    if (queue == pending_.end()) queue = pending_.begin();
    last_polled_queue_ = queue->first;
    poll(queue);
  }
}

void FreeBlocks::poll_all() {
  for (auto queue = pending_.begin(); queue != pending_.end();) poll(queue++);
}

}  // namespace heddle
