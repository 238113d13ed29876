#include "core/memory/graph_memory.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/backend/device.h"
#include "core/device/device.h"

namespace heddle {
namespace {

/// This much backing is always kept, so that small graphs which are launched alternately never lose theirs.
constexpr size_t kLeastKeptBytes = 64 << 20;
/// Backpressure leaves at least this many blocks pending, so that queues never run dry.
constexpr size_t kLeastRunAhead = 3;
constexpr size_t kPendingPerPoll = 8;

}  // namespace

GraphBlock::GraphBlock(Device& device, size_t size, bool is_for_peers) : device_(device), capacity_(size), size_(size) {
  require(size != 0, Status::invalid_value, "an allocation cannot be empty");
  require(size <= device.info().memory_bytes, Status::out_of_memory, "the allocation is larger than the device");
  device.fault().check();
  // Reserve twice the size: spare addresses cost nothing, and let a later, larger allocation in the graph reuse the
  // block.
  if (!is_for_peers) reservation_ = device.backend().allocator().create_reservation(2 * size);
  if (reservation_) {
    capacity_ = 2 * size;
    memory_ = adopt({.address = reservation_->address(), .size = size, .device = &device, .storage = reservation_});
  } else {
    memory_ = allocate(device, MemoryKind::device, size);
    GraphMemory& owner = GraphMemory::of(device);
    const std::lock_guard lock(owner.mutex_);
    owner.set_backed(*this, size);
  }
  address_ = memory_->address;
}

GraphBlock::~GraphBlock() {
  {
    GraphMemory& owner = GraphMemory::of(device_);
    const std::lock_guard lock(owner.mutex_);
    owner.unlist(*this);
    owner.set_backed(*this, 0);
  }
  if (find_allocation(address_) == memory_) release(*memory_);  // A device reset may have released it already.
}

bool GraphBlock::suits(size_t size, bool is_for_peers) const {
  return size <= std::min(capacity_, device_.info().memory_bytes) && size >= memory_->size / 2 &&
         !(is_for_peers && reservation_);
}

void GraphBlock::grow_to(size_t size) {
  if (size <= memory_->size) return;
  Allocation grown = *memory_;
  grown.size = size;
  if (find_allocation(address_) == memory_) release(*memory_);
  memory_ = adopt(std::move(grown));
  const std::lock_guard lock(GraphMemory::of(device_).mutex_);
  size_ = size;
}

GraphMemory& GraphMemory::of(Device& device) {
  static std::mutex mutex;
  static auto& by_device = *new std::map<const Device*, GraphMemory*>;
  const std::lock_guard lock(mutex);
  GraphMemory*& memory = by_device[&device];
  if (memory == nullptr) memory = new GraphMemory(device);
  return *memory;
}

void GraphMemory::pin(const std::vector<std::shared_ptr<GraphBlock>>& blocks) {
  size_t missing = 0;
  {
    const std::lock_guard lock(mutex_);
    for (const auto& block : blocks) {
      unlist(*block);
      ++block->pins_;
      missing += block->size_ - block->backed_;
    }
  }
  if (missing == 0) return;
  try {
    // Unmapping may make a GPU's driver wait for all of its work, so a GPU keeps its backing until it is full.
    if (device().info().memory_is_host) make_room(missing);
    allocate_or_reclaim(device(), missing, [&] {
      const std::lock_guard lock(mutex_);
      for (const auto& block : blocks) {
        if (block->backed_ == block->size_) continue;
        block->reservation_->commit(block->size_);
        set_backed(*block, block->size_);
      }
    });
  } catch (...) {
    for (const auto& block : blocks) unpin(*block, nullptr);
    throw;
  }
}

void GraphMemory::pin_again(GraphBlock& block) {
  const std::lock_guard lock(mutex_);
  ++block.pins_;
}

void GraphMemory::unpin(GraphBlock& block, const std::shared_ptr<Fence>& last_use) {
  const std::lock_guard lock(mutex_);
  if (last_use) block.last_use_ = last_use;
  if (--block.pins_ != 0 || !block.reservation_ || block.backed_ == 0) return;
  block.position_ = pending_.insert(pending_.end(), &block);
  block.is_pending_ = true;
  pending_bytes_ += block.backed_;
}

/// Releases unused backing before `size` more bytes are committed. As in a pool, the total stays within about twice the
/// peak that has been in use or pending at once.
void GraphMemory::make_room(size_t size) {
  size_t pending_bytes = 0;
  const auto is_far_ahead = [&] {
    const std::lock_guard lock(mutex_);
    poll(kPendingPerPoll);
    pending_bytes = pending_bytes_;
    return backpressure_.applies(pending_bytes) && pending_.size() >= kLeastRunAhead;
  };
  if (is_far_ahead()) backpressure_.wait(pending_bytes, [&] { return !is_far_ahead(); });
  const std::lock_guard lock(mutex_);
  peak_busy_ = std::max(peak_busy_, usage_.reserved - finished_bytes_ + size);
  release_finished(std::max(2 * peak_busy_ - size, kLeastKeptBytes));
}

size_t GraphMemory::release_unused() {
  const std::lock_guard lock(mutex_);
  poll(SIZE_MAX);
  release_finished(0);
  peak_busy_ = 0;
  if (pending_.empty()) backpressure_.reset();
  return pending_bytes_;
}

void GraphMemory::set_backed(GraphBlock& block, size_t bytes) {
  usage_.reserved += bytes - std::exchange(block.backed_, bytes);
  usage_.peak_reserved = std::max(usage_.peak_reserved, usage_.reserved);
}

void GraphMemory::unlist(GraphBlock& block) {
  if (block.pins_ != 0 || !block.reservation_ || block.backed_ == 0) return;
  (block.is_pending_ ? pending_ : finished_).erase(block.position_);
  (block.is_pending_ ? pending_bytes_ : finished_bytes_) -= block.backed_;
}

/// Moves blocks whose last use is done to `finished_`. Stops after meeting `most_pending` blocks that are still in use,
/// and moves those to the back of the list so that the next call checks others.
void GraphMemory::poll(size_t most_pending) {
  for (size_t left = pending_.size(); left != 0 && most_pending != 0; --left) {
    GraphBlock& block = *pending_.front();
    if (block.last_use_ && !has_finished(*block.last_use_)) {
      pending_.splice(pending_.end(), pending_, block.position_);
      --most_pending;
      continue;
    }
    finished_.splice(finished_.end(), pending_, block.position_);
    block.is_pending_ = false;
    block.last_use_ = nullptr;
    pending_bytes_ -= block.backed_;
    finished_bytes_ += block.backed_;
  }
}

void GraphMemory::release_finished(size_t keep) {
  while (usage_.reserved > keep && !finished_.empty()) {
    GraphBlock& block = *finished_.front();
    unlist(block);
    block.reservation_->decommit();
    set_backed(block, 0);
  }
}

PoolUsage GraphMemory::usage() const {
  const std::lock_guard lock(mutex_);
  return usage_;
}

void GraphMemory::count_use(size_t allocated, size_t freed) {
  const std::lock_guard lock(mutex_);
  usage_.used += allocated - freed;
  usage_.peak_used = std::max(usage_.peak_used, usage_.used);
}

void GraphMemory::reset_peak_used() {
  const std::lock_guard lock(mutex_);
  usage_.peak_used = usage_.used;
}

void GraphMemory::reset_peak_reserved() {
  const std::lock_guard lock(mutex_);
  usage_.peak_reserved = usage_.reserved;
}

}  // namespace heddle
