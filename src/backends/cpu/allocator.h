#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <vector>

#include "core/backend/allocator.h"

namespace heddle::cpu {

size_t physical_memory_bytes();

/// Allocations up to this size lie side by side in slabs, which are never unmapped.
inline constexpr size_t kLargestSmall = 256 << 10;

/// One device's memory. Linux overcommits, so it counts live bytes itself, and it touches no page.
///
/// GPU programs get away with stepping a little outside their arrays. So allocations stay off the C heap, whose
/// bookkeeping they would corrupt, and have mapped memory on both sides.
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

  size_t granularity() override;
  std::byte* reserve(const void* hint, size_t size) override;
  void unreserve(std::byte* address, size_t size) noexcept override;
  std::unique_ptr<backend::PhysicalMemory> create_physical(size_t size) override;

 private:
  std::atomic<size_t>& budget(MemoryKind kind) { return kind == MemoryKind::pinned ? pinned_ : device_; }
  static void charge(std::atomic<size_t>& left, size_t size);
  std::byte* allocate_small(size_t size);
  std::byte* allocate_large(MemoryKind kind, size_t size);

  std::atomic<size_t> device_;  // Bytes left.
  std::atomic<size_t> pinned_;
  std::atomic<size_t> large_allocations_ = 0;

  std::mutex mutex_;
  std::map<size_t, std::vector<std::byte*>> free_blocks_;  // Small ones, by size class.
  std::byte* slab_ = nullptr;
  size_t slab_left_ = 0;
};

}  // namespace heddle::cpu
