#include "frontends/sycl/scratch.h"

#include <algorithm>
#include <bit>

#include "core/memory/storage.h"

namespace heddle::sycl_runtime {
namespace {

constexpr size_t kMostBlocks = 32;
constexpr size_t kLeastBytes = 64 << 10;
constexpr size_t kLargestKept = 16 << 20;

}  // namespace

Scratch Scratch::allocate(Device& device, size_t bytes) {
  return {guarded([&] { return allocate_owned(device, MemoryKind::device, checked_add(kHeaderBytes, bytes)); }), bytes};
}

Scratch ScratchPool::take(Device& device, size_t bytes, std::span<const EventPointer> followed) {
  if (bytes > kLargestKept) return Scratch::allocate(device, bytes);
  std::unique_lock lock(mutex_);
  auto chosen = std::ranges::find_if(blocks_, [&](const Scratch& block) {
    return block.last_user == nullptr || std::find(followed.begin(), followed.end(), block.last_user) != followed.end();
  });
  if (chosen == blocks_.end() && !blocks_.empty()) {
    // Reuse the oldest block if its user has finished. If the pool is full, wait for that user instead, but only if it
    // has been issued: waiting for a task that is still blocked could deadlock.
    Task& oldest = *blocks_.front().last_user;
    if (blocks_.size() >= kMostBlocks ? oldest.is_released() : oldest.has_passed()) chosen = blocks_.begin();
  }
  Scratch scratch;
  if (chosen != blocks_.end()) {
    scratch = std::move(*chosen);
    blocks_.erase(chosen);
  }
  lock.unlock();
  if (scratch.memory != nullptr && scratch.bytes >= bytes) return scratch;
  return Scratch::allocate(device, std::bit_ceil(std::max(bytes, kLeastBytes)));
}

void ScratchPool::give_back(Scratch scratch, const TaskPointer& user) {
  if (scratch.bytes > kLargestKept) return;
  scratch.is_cleared = true;
  scratch.last_user = user->queue()->is_out_of_order() ? user : nullptr;
  const std::lock_guard lock(mutex_);
  if (blocks_.size() < kMostBlocks) blocks_.push_back(std::move(scratch));
}

}  // namespace heddle::sycl_runtime
