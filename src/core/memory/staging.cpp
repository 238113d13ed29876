#include "core/memory/staging.h"

#include <sys/mman.h>

#include <atomic>

namespace heddle {
namespace {

// The C heap is quick, but does not give back the memory that a long backlog of copies needed. So once this much is on
// the heap, further buffers come from mmap.
constexpr size_t kMostOnHeap = 16 << 20;
constexpr size_t kLeastMapped = 4096;

std::atomic<size_t> bytes_on_heap = 0;

}  // namespace

std::shared_ptr<std::byte[]> allocate_staging(size_t size) {
  if (size < kLeastMapped) return std::make_shared_for_overwrite<std::byte[]>(size);
  if (bytes_on_heap > kMostOnHeap) {
    void* pages = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (pages != MAP_FAILED) return {static_cast<std::byte*>(pages), [size](std::byte* start) { munmap(start, size); }};
  }
  auto* block = new std::byte[size];
  bytes_on_heap += size;
  return {block, [size](const std::byte* start) {
            delete[] start;
            bytes_on_heap -= size;
          }};
}

}  // namespace heddle
