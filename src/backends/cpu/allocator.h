#pragma once

#include <atomic>

#include "core/backend/allocator.h"

namespace heddle::cpu {

size_t physical_memory_bytes();

/// Atomically subtracts `size` from a budget, or throws out_of_memory if too little is left.
void charge(std::atomic<size_t>& left, size_t size);

/// One CPU device's allocator, on top of the heap that all of them share (heap.h). Linux overcommits memory, so the
/// allocator enforces the device's capacity with a budget of its own. It touches no page.
class Allocator final : public backend::Allocator {
 public:
  explicit Allocator(size_t capacity) : device_(capacity), pinned_(physical_memory_bytes()) {}

  void* allocate(MemoryKind kind, size_t size) override;
  void free(MemoryKind kind, void* address, size_t size) noexcept override;
  void register_host(void*, size_t) override {}
  void unregister_host(void*) noexcept override {}
  size_t available_bytes() override { return device_; }

  std::shared_ptr<void> export_memory(std::byte* address, size_t size, backend::SharingToken& token) override;
  std::shared_ptr<void> import_memory(const backend::SharingToken& token, size_t size) override;

  std::unique_ptr<backend::Reservation> create_reservation(size_t capacity) override;
  size_t granularity() override;
  std::byte* reserve(const void* hint, size_t size) override;
  void unreserve(std::byte* address, size_t size) noexcept override;
  std::unique_ptr<backend::PhysicalMemory> create_physical(size_t size) override;

 private:
  std::atomic<size_t>& budget(MemoryKind kind) { return kind == MemoryKind::pinned ? pinned_ : device_; }

  std::atomic<size_t> device_;  // Bytes left.
  std::atomic<size_t> pinned_;
};

}  // namespace heddle::cpu
