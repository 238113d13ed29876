#include "backends/cpu/allocator.h"

#include <sys/mman.h>

#include <algorithm>
#include <bit>

#include "backends/cpu/pages.h"
#include "backends/cpu/x86.h"
#include "support/resources.h"

namespace heddle::cpu {
namespace {

constexpr size_t kSlabBytes = 8 << 20;
constexpr size_t kSlackBytes = 4 * kPageBytes;

// Arrays that all began on a huge page would fight over the same cache sets, so each starts somewhere else.
constexpr size_t kStaggers = 16;
constexpr size_t kStaggerBytes = kPageBytes + 5 * backend::kAllocationAlignment;

size_t size_class(size_t size) {
  return checked_round_up(size, std::max(std::bit_floor(size) / 4, backend::kAllocationAlignment));
}

size_t mapped_bytes(size_t size) {
  return checked_round_up(size + kStaggers * kStaggerBytes + 2 * kSlackBytes, kPageBytes);
}

}  // namespace

size_t physical_memory_bytes() {
  static const size_t bytes = usable_memory_bytes();
  return bytes;
}

void Allocator::charge(std::atomic<size_t>& left, size_t size) {
  size_t before = left;
  do {
    if (size > before) fail(Status::out_of_memory, "{} bytes were asked for, but only {} are free", size, before);
  } while (!left.compare_exchange_weak(before, before - size));
}

void* Allocator::allocate(MemoryKind kind, size_t size) {
  std::atomic<size_t>& left = budget(kind);
  charge(left, size);
  try {
    return size <= kLargestSmall ? allocate_small(size_class(size)) : allocate_large(kind, size);
  } catch (...) {
    left += size;
    throw;
  }
}

void Allocator::free(MemoryKind kind, void* address, size_t size) noexcept {
  auto* block = static_cast<std::byte*>(address);
  if (size <= kLargestSmall) {
    const std::lock_guard lock(mutex_);
    free_blocks_[size_class(size)].push_back(block);
  } else {
    unmap_pages(block - reinterpret_cast<uintptr_t>(block) % kHugePageBytes, mapped_bytes(size));
  }
  budget(kind) += size;
}

std::byte* Allocator::allocate_small(size_t size) {
  const std::lock_guard lock(mutex_);
  if (std::vector<std::byte*>& blocks = free_blocks_[size]; !blocks.empty()) {
    std::byte* block = blocks.back();
    blocks.pop_back();
    return block;
  }
  if (slab_left_ < size) {
    slab_ = map_pages(kSlabBytes + 2 * kSlackBytes) + kSlackBytes;
    slab_left_ = kSlabBytes;
  }
  slab_left_ -= size;
  slab_ += size;
  return slab_ - size;
}

std::byte* Allocator::allocate_large(MemoryKind kind, size_t size) {
  std::byte* pages = map_pages(mapped_bytes(size), kHugePageBytes);
  if (size >= kHugePageBytes) madvise(pages, mapped_bytes(size), MADV_HUGEPAGE);
  const size_t stagger = large_allocations_++ % kStaggers;
  return pages + kSlackBytes + stagger * (kind == MemoryKind::pinned ? kPageBytes : kStaggerBytes);
}

}  // namespace heddle::cpu
