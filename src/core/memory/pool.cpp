#include "core/memory/pool.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <set>
#include <vector>

#include "core/backend/allocator.h"
#include "core/device/device.h"
#include "core/queue/queue.h"

namespace heddle {
namespace {

struct Pools {
  std::mutex mutex;
  std::set<MemoryPool*> all;
};

Pools& pools() {
  static Pools& instance = *new Pools;
  return instance;
}

/// In all pools together. It spares synchronisation the lock when there is nothing to trim.
std::atomic<size_t> unused_blocks = 0;

/// Sizes are rounded up by at most an eighth, so that requests of nearly one size share blocks.
size_t block_size(size_t size) {
  constexpr size_t kLargestStep = 2 << 20;
  const size_t step = std::clamp(std::bit_floor(size) / 8, backend::kAllocationAlignment, kLargestStep);
  return checked_round_up(size, step, Status::out_of_memory);
}

}  // namespace

MemoryPool::MemoryPool(Device& device, MemoryKind kind) : device_(device), kind_(kind) {
  const std::lock_guard lock(pools().mutex);
  pools().all.insert(this);
}

MemoryPool::~MemoryPool() {
  {
    const std::lock_guard lock(pools().mutex);
    pools().all.erase(this);
  }
  if (!device_.fault().is_raised()) trim(0);
  unused_blocks -= blocks_.size();
  for (auto& [size, block] : blocks_) on_completion(block.freed, [in_use = block.memory.storage] {});
}

std::shared_ptr<const Allocation> MemoryPool::allocate(size_t size, Queue& queue) {
  queue.refuse_capture();
  Allocation memory;
  if (!take_block(block_size(size), queue, memory)) memory = reserve_block(block_size(size));
  memory.size = size;
  memory.pool = shared_from_this();
  std::shared_ptr<const Allocation> allocation = adopt(std::move(memory));
  const std::lock_guard lock(mutex_);
  usage_.used += size;
  usage_.peak_used = std::max(usage_.peak_used, usage_.used);
  return allocation;
}

Allocation MemoryPool::reserve_block(size_t size) {
  Allocation memory;
  try {
    memory = allocate_unlisted(device_, kind_, size);
  } catch (const Error& error) {
    if (error.status() != Status::out_of_memory || usage().reserved == usage().used) throw;
    device_.synchronize();
    trim(0);
    memory = allocate_unlisted(device_, kind_, size);
  }
  const std::lock_guard lock(mutex_);
  usage_.reserved += size;
  usage_.peak_reserved = std::max(usage_.peak_reserved, usage_.reserved);
  return memory;
}

bool MemoryPool::take_block(size_t size, const Queue& queue, Allocation& memory) {
  constexpr int kMostTried = 32;  // Keeps an allocation quick behind many frees that are still pending elsewhere.
  const std::lock_guard lock(mutex_);
  auto [first, candidate] = blocks_.equal_range(size);
  for (int tried = 0; candidate != first && tried < kMostTried; ++tried) {
    Block& block = (--candidate)->second;
    if (block.queue_id != queue.id() && !block.freed->is_done()) continue;
    memory = std::move(block.memory);
    blocks_.erase(candidate);
    --unused_blocks;
    return true;
  }
  return false;
}

void MemoryPool::put_block(const Allocation& allocation, std::shared_ptr<Fence> freed, const Queue& queue) {
  Block block{allocation, std::move(freed), queue.id()};
  block.memory.pool = nullptr;
  const std::lock_guard lock(mutex_);
  blocks_.emplace(block_size(allocation.size), std::move(block));
  ++unused_blocks;
  usage_.used -= allocation.size;
}

void MemoryPool::trim(size_t keep) {
  std::vector<Block> trimmed;  // Freed after the lock is released.
  const std::lock_guard lock(mutex_);
  for (auto block = blocks_.begin(); block != blocks_.end() && usage_.reserved > keep;) {
    if (!block->second.freed->is_done()) {
      ++block;
      continue;
    }
    usage_.reserved -= block->first;
    trimmed.push_back(std::move(block->second));
    block = blocks_.erase(block);
    --unused_blocks;
  }
}

void MemoryPool::trim_all(const Device& device) {
  if (unused_blocks == 0) return;
  const std::lock_guard lock(pools().mutex);
  for (MemoryPool* pool : pools().all) {
    if (&pool->device_ == &device) pool->trim(pool->release_threshold());
  }
}

size_t MemoryPool::release_threshold() const {
  const std::lock_guard lock(mutex_);
  return release_threshold_;
}

void MemoryPool::set_release_threshold(size_t bytes) {
  const std::lock_guard lock(mutex_);
  release_threshold_ = bytes;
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
  if (allocation->pool) {
    std::shared_ptr<Fence> freed = queue.record();
    release(*allocation);
    allocation->pool->put_block(*allocation, std::move(freed), queue);
  } else {
    queue.keep_alive(allocation);
    release(*allocation);
  }
}

}  // namespace heddle
