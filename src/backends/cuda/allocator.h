#pragma once

#include <map>

#include "backends/cuda/context.h"

namespace heddle::cuda {

/// One GPU's allocator. Freed memory goes back to the driver when the GPU is next idle (activity.h).
class Allocator final : public backend::Allocator {
 public:
  explicit Allocator(Context& context) : context_(context) {}

  void* allocate(MemoryKind kind, size_t size) override;
  void free(MemoryKind kind, void* address, size_t size) noexcept override;
  void free_unused(MemoryKind kind, void* address, size_t size) noexcept override;
  std::span<std::byte> find_foreign(const void* address) override;
  void register_host(void* address, size_t size) override;
  void unregister_host(void* address) noexcept override;
  size_t available_bytes() override;

  std::shared_ptr<void> export_memory(std::byte* address, size_t size, backend::SharingToken& token) override;
  std::shared_ptr<void> import_memory(const backend::SharingToken& token, size_t size) override;
  void advise(const void* address, size_t size, backend::Advice advice, bool names_host) override;

  std::unique_ptr<backend::Reservation> create_reservation(size_t capacity) override;
  size_t granularity() override;
  std::byte* reserve(const void* hint, size_t size) override;
  void unreserve(std::byte* address, size_t size) noexcept override;
  std::unique_ptr<backend::PhysicalMemory> create_physical(size_t size) override;
  std::unique_ptr<backend::PhysicalMemory> create_exportable(size_t size) override;
  std::unique_ptr<backend::PhysicalMemory> import_physical(int descriptor) override;

  /// Call this after a failed allocation. If frees are waiting for an idle GPU, it waits a while for them and returns
  /// true, and the allocation is worth retrying.
  bool wait_for_room(const Error& failure);

 private:
  static bool is_reserved(const void* address);
  void* allocate_anew(MemoryKind kind, size_t size);
  void release_unused();

  Context& context_;
  std::atomic<size_t> postponed_bytes_ = 0;
  std::mutex mutex_;
  std::multimap<std::pair<MemoryKind, size_t>, void*> unused_;  // From free_unused, and reusable until it is released.
  bool is_release_scheduled_ = false;
};

}  // namespace heddle::cuda
