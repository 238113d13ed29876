#include "backends/cpu/heap.h"

#include <atomic>

#include "backends/cpu/page_heap.h"
#include "backends/cpu/sharing.h"
#include "backends/cpu/slabs.h"
#include "core/geometry.h"

namespace heddle::cpu {
namespace {

/// Blocks larger than this get margins and a staggered start.
constexpr size_t kLargestPlain = 256 << 10;

// Arrays that are a power of two apart would compete for the same cache sets, so each starts at a different offset in
// its pages.
constexpr size_t kStaggers = 16;
constexpr size_t kStaggerBytes = kPageBytes + 5 * backend::kAllocationAlignment;

/// Exporting memory shares whole pages, so even a tiny block of device memory gets a page to itself, until this many
/// such blocks are live.
constexpr size_t kMostUnpacked = 4096;

struct Heap {
  PageHeap& pages_for(size_t size) { return size >= kHugePageBytes ? huge_pages : small_pages; }
  Slabs& slabs_for(MemoryKind kind) { return kind == MemoryKind::device ? device_slabs : host_slabs; }

  PageHeap small_pages{false};
  PageHeap huge_pages{true};
  Slabs device_slabs;
  Slabs host_slabs;  // These are never exported.
  std::atomic<size_t> unpacked = 0;
  std::atomic<size_t> staggered = 0;
};

Heap& heap() {
  static Heap& instance = *new Heap;
  return instance;
}

std::byte* allocate_tiny(MemoryKind kind, size_t size) {
  if (kind == MemoryKind::device && heap().unpacked < kMostUnpacked) {
    std::byte* page = heap().small_pages.allocate(kPageBytes).data();
    constexpr size_t kPlaces = (kPageBytes - Slabs::kLargestBlock) / backend::kAllocationAlignment;
    return page + heap().unpacked++ % kPlaces * backend::kAllocationAlignment;
  }
  Slabs& slabs = heap().slabs_for(kind);
  if (std::byte* block = slabs.allocate(size)) return block;
  return slabs.allocate_in(heap().small_pages.allocate(kPageBytes).data(), size);
}

}  // namespace

std::byte* heap_allocate(MemoryKind kind, size_t size) {
  if (size <= Slabs::kLargestBlock) return allocate_tiny(kind, size);
  size_t before = 0;
  size_t after = 0;
  if (size > kLargestPlain) {
    before = heap().staggered++ % kStaggers * (kind == MemoryKind::pinned ? kPageBytes : kStaggerBytes);
    // The sum of the margins is fixed, so that a freed run fits the next block of the same size.
    after = kStaggers * kStaggerBytes - before + kOverrunBytes;
  }
  const size_t padded = checked_add(size, before + after, Status::out_of_memory);
  return heap().pages_for(size).allocate(checked_round_up(padded, kPageBytes, Status::out_of_memory)).data() + before;
}

void heap_free(MemoryKind kind, std::byte* address, size_t size) noexcept {
  if (size <= Slabs::kLargestBlock) {
    const Slabs::Freed freed = heap().slabs_for(kind).free(address);
    if (freed == Slabs::Freed::block) return;
    if (freed == Slabs::Freed::not_in_a_slab) --heap().unpacked;
  }
  PageHeap& pages = heap().pages_for(size);
  const Pages run = pages.find(address);
  if (unshare_pages(run, pages)) pages.free(run);
}

backend::SharingToken heap_share(const std::byte* address) {
  Pages run = heap().small_pages.find(address);
  if (run.empty()) run = heap().huge_pages.find(address);
  require(!run.empty(), Status::invalid_value, "the memory was not allocated by this process");
  return share_pages(run, address);
}

}  // namespace heddle::cpu
