#include "core/memory/pool.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <vector>

#include "core/backend/allocator.h"
#include "core/device/device.h"
#include "core/memory/deferred_frees.h"
#include "core/queue/queue.h"
#include "core/queue/timeline.h"

namespace heddle {
namespace {

/// The number of free blocks in all pools. While it is 0, synchronising skips the pools and their locks.
std::atomic<size_t> unused_blocks = 0;

/// Backpressure leaves at least this many frees pending on a queue, so that it never runs dry.
constexpr size_t kLeastRunAhead = 8;

/// Sizes are rounded up by at most an eighth, so that requests of nearly one size share blocks.
size_t block_size(size_t size) {
  constexpr size_t kLargestStep = 2 << 20;
  const size_t step = std::clamp(std::bit_floor(size) / 8, backend::kAllocationAlignment, kLargestStep);
  return checked_round_up(size, step, Status::out_of_memory);
}

/// The range of block sizes that may be reused for a request of this size.
FreeBlocks::Sizes fitting(size_t size) {
  constexpr size_t kMostWaste = 64 << 20;
  return {size, checked_add(size, std::min(size / 2, kMostWaste), Status::out_of_memory)};
}

}  // namespace

MemoryPool::MemoryPool(Device& device, MemoryKind kind) : MemoryCache(device), kind_(kind) { enlist(); }

MemoryPool::~MemoryPool() {
  delist();
  while (free_.take_oldest_finished()) --unused_blocks;
  while (std::optional<Block> block = free_.take_any_pending({0, SIZE_MAX})) {
    --unused_blocks;
    defer_free(std::move(block->memory), std::move(block->freed));
  }
}

std::shared_ptr<const Allocation> MemoryPool::allocate(size_t size, Queue& queue) {
  queue.refuse_capture();
  require(size != 0, Status::invalid_value, "an allocation cannot be empty");
  Allocation memory = obtain_block(block_size(size), queue).memory;
  const size_t whole_size = std::exchange(memory.size, size);
  memory.pool = shared_from_this();
  std::shared_ptr<const Allocation> allocation = adopt(std::move(memory));
  const std::lock_guard lock(mutex_);
  lent_.emplace(allocation->address, whole_size);
  usage_.used += size;
  usage_.peak_used = std::max(usage_.peak_used, usage_.used);
  return allocation;
}

/// Tries each source of a block in turn, from the cheapest to the one that waits longest or wastes most.
MemoryPool::Block MemoryPool::obtain_block(size_t size, Queue& queue) {
  const FreeBlocks::Sizes sizes = fitting(size);
  std::optional<Block> block = take_ready(sizes, queue);
  if (!block) block = take_after_pause(sizes, queue);
  if (block) return std::move(*block);
  make_room(size);

  bool has_reclaimed = false;
  const auto reserve_or_take = [&] {
    try {
      block = reserve_block(size);
    } catch (const Error& error) {
      if (error.status() != Status::out_of_memory) throw;
      if (std::exchange(has_reclaimed, true)) block = take_by_waiting(sizes, queue);
      if (!block) throw;
    }
  };
  try {
    allocate_or_reclaim(device(), size, reserve_or_take);
  } catch (const Error& error) {
    if (error.status() == Status::out_of_memory) block = take_by_waiting({size, SIZE_MAX}, queue);
    if (!block) throw;
  }
  return std::move(*block);  // NOLINT(bugprone-unchecked-optional-access): each path above has set it, or thrown.
}

/// A block that the queue can use with no wait.
std::optional<MemoryPool::Block> MemoryPool::take_ready(FreeBlocks::Sizes sizes, const Queue& queue) {
  const std::lock_guard lock(mutex_);
  std::optional<Block> block = free_.take_pending(sizes, {queue.timeline().id(), UINT64_MAX});
  if (!block) block = free_.take_finished(sizes);
  if (!block && allows(Reuse::after_events)) {
    for (const QueuePoint point : queue.timeline().awaited()) {
      if (!block) block = free_.take_pending(sizes, point);
    }
  }
  if (!block && allows(Reuse::opportunistic)) {
    free_.poll_some();
    block = free_.take_finished(sizes);
  }
  if (block) --unused_blocks;
  return block;
}

/// If many frees are pending, waits briefly for one of them to finish, instead of growing the pool (see Backpressure).
std::optional<MemoryPool::Block> MemoryPool::take_after_pause(FreeBlocks::Sizes sizes, const Queue& queue) {
  size_t pending_bytes = 0;
  const auto is_far_ahead = [&] {
    const std::lock_guard lock(mutex_);
    pending_bytes = free_.pending_bytes();
    return backpressure_.applies(pending_bytes) && free_.pending_per_queue() >= kLeastRunAhead;
  };
  std::optional<Block> block;
  if (allows(Reuse::by_waiting) && allows(Reuse::opportunistic) && is_far_ahead()) {
    backpressure_.wait(pending_bytes, [&] {
      block = take_ready(sizes, queue);
      return block || !is_far_ahead();
    });
  }
  return block;
}

/// The last resort when the device is full. Takes a block whose free is pending on another queue, and makes `queue`
/// wait for that free.
std::optional<MemoryPool::Block> MemoryPool::take_by_waiting(FreeBlocks::Sizes sizes, Queue& queue) {
  std::optional<Block> block = take_ready(sizes, queue);
  if (block || !allows(Reuse::by_waiting)) return block;
  std::unique_lock lock(mutex_);
  block = free_.take_any_pending(sizes);
  if (!block) return block;
  lock.unlock();
  try {
    queue.wait(block->freed);
  } catch (const Error&) {
    lock.lock();
    free_.add(std::move(*block));
    throw;
  }
  --unused_blocks;
  return block;
}

/// Releases unused blocks before `size` more bytes are reserved. It keeps some, or else a program that alternates
/// between two sizes would never reuse a block.
void MemoryPool::make_room(size_t size) {
  size_t keep = 0;
  {
    const std::lock_guard lock(mutex_);
    if (size > device().info().memory_bytes) return;
    peak_busy_ = std::max(peak_busy_, usage_.reserved - free_.finished_bytes() + size);
    keep = 2 * peak_busy_ - size;
  }
  release_finished(keep);
}

MemoryPool::Block MemoryPool::reserve_block(size_t size) {
  Block block{allocate_unlisted(device(), kind_, size, {.reclaims = false, .outlives_its_work = true}), nullptr};
  const std::lock_guard lock(mutex_);
  usage_.reserved += size;
  usage_.peak_reserved = std::max(usage_.peak_reserved, usage_.reserved);
  return block;
}

void MemoryPool::release_finished(size_t keep) {
  std::vector<Block> released;  // Freed after the lock is released.
  const std::lock_guard lock(mutex_);
  while (usage_.reserved > keep) {
    std::optional<Block> block = free_.take_oldest_finished();
    if (!block) return;
    usage_.reserved -= block->memory.size;
    released.push_back(std::move(*block));
    --unused_blocks;
  }
}

void MemoryPool::put_block(const Allocation& allocation, std::shared_ptr<Fence> freed) {
  Block block{allocation, std::move(freed)};
  block.memory.pool = nullptr;
  const std::lock_guard lock(mutex_);
  block.memory.size = lent_.extract(allocation.address).mapped();
  free_.add(std::move(block));
  ++unused_blocks;
  usage_.used -= allocation.size;
}

void MemoryPool::trim(size_t keep) {
  {
    const std::lock_guard lock(mutex_);
    free_.poll_all();
    if (free_.pending_bytes() == 0) backpressure_.reset();
    if (usage_.reserved <= keep) return;
    peak_busy_ = 0;
  }
  release_finished(keep);
}

size_t MemoryPool::release_unused() {
  trim(0);
  const std::lock_guard lock(mutex_);
  return free_.pending_bytes() + free_.finished_bytes();
}

void MemoryPool::synchronized() { trim(release_threshold_); }

void MemoryPool::trim_all(Device& device) {
  finish_deferred_frees(device);
  if (unused_blocks != 0) note_synchronization(device);
}

PoolUsage MemoryPool::usage() const {
  const std::lock_guard lock(mutex_);
  return usage_;
}

void MemoryPool::reset_peak_used() {
  const std::lock_guard lock(mutex_);
  usage_.peak_used = usage_.used;
}

void MemoryPool::reset_peak_reserved() {
  const std::lock_guard lock(mutex_);
  usage_.peak_reserved = usage_.reserved;
}

void free_in_order(const std::shared_ptr<const Allocation>& allocation, Queue& queue) {
  require(!allocation->is_variable, Status::invalid_value, "a variable cannot be freed");
  std::shared_ptr<Fence> freed = queue.record();
  release(*allocation);
  if (allocation->pool) return allocation->pool->put_block(*allocation, std::move(freed));
  defer_free(*allocation, std::move(freed));
}

}  // namespace heddle
