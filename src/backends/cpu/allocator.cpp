#include "backends/cpu/allocator.h"

#include "backends/cpu/heap.h"
#include "backends/cpu/sharing.h"
#include "support/resources.h"

namespace heddle::cpu {

size_t physical_memory_bytes() {
  static const size_t bytes = usable_memory_bytes();
  return bytes;
}

void charge(std::atomic<size_t>& left, size_t size) {
  size_t before = left;
  do {
    if (size > before) fail(Status::out_of_memory, "{} bytes were asked for, but only {} are free", size, before);
  } while (!left.compare_exchange_weak(before, before - size));
}

void* Allocator::allocate(MemoryKind kind, size_t size) {
  std::atomic<size_t>& left = budget(kind);
  charge(left, size);
  try {
    return heap_allocate(kind, size);
  } catch (...) {
    left += size;
    throw;
  }
}

void Allocator::free(MemoryKind kind, void* address, size_t size) noexcept {
  heap_free(kind, static_cast<std::byte*>(address), size);
  budget(kind) += size;
}

std::shared_ptr<void> Allocator::export_memory(std::byte* address, size_t, backend::SharingToken& token) {
  token = heap_share(address);
  return nullptr;
}

std::shared_ptr<void> Allocator::import_memory(const backend::SharingToken& token, size_t size) {
  return open_shared_pages(token, size);
}

}  // namespace heddle::cpu
