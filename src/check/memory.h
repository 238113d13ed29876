// The memory of a checked program, and what is known about each allocation.
//
// Allocations come from one arena, which is mapped twice. The program holds addresses in the first mapping, the
// *program's view*, where page protection catches the host's bad accesses (host_guard.h). Kernels and copies use the
// second, the *device's view*, which lies kArenaBytes higher and is always accessible. When only bounds are checked,
// there is a single view.
#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <shared_mutex>

#include "backends/cpu/allocator.h"
#include "check/log.h"
#include "check/shadow.h"
#include "core/memory/memory.h"

namespace heddle::check {

inline bool is_in_first_view(uintptr_t address) {
  return address - kArenaAddress < kArenaBytes && !options().bounds_only;
}

/// These convert an address between the two views. An address outside the view that they convert from is unchanged.
inline uintptr_t to_device_view(uintptr_t address) {
  return is_in_first_view(address) ? address + kArenaBytes : address;
}
inline uintptr_t to_program_view(uintptr_t address) {
  return is_in_first_view(address - kArenaBytes) ? address - kArenaBytes : address;
}

inline std::byte* pointer_to(uintptr_t address) {
  return reinterpret_cast<std::byte*>(address);  // NOLINT(performance-no-int-to-ptr)
}

/// Protects the whole pages of a range of the program's view. False if the system refuses.
bool protect(uintptr_t begin, uintptr_t end, int access);

/// Whether this address, in the program's view, lies in a live block of an Allocator.
bool is_allocated(uintptr_t address);

/// Leaves wide gaps between allocations, to catch overruns, and reuses addresses as late as it can, to catch use after
/// free.
class Allocator final : public backend::Allocator {
 public:
  explicit Allocator(size_t capacity) : plain_(capacity), capacity_(capacity) {}

  void* allocate(MemoryKind kind, size_t size) override;
  void free(MemoryKind kind, void* address, size_t size) noexcept override;
  void register_host(void*, size_t) override {}
  void unregister_host(void*) noexcept override {}
  size_t available_bytes() override { return capacity_ - used_[0]; }

  std::shared_ptr<void> export_memory(std::byte*, size_t, backend::SharingToken&) override;
  std::shared_ptr<void> import_memory(const backend::SharingToken& token, size_t size) override {
    return plain_.import_memory(token, size);
  }

  size_t granularity() override { return plain_.granularity(); }
  std::byte* reserve(const void* hint, size_t size) override;
  void unreserve(std::byte* address, size_t size) noexcept override;
  std::unique_ptr<backend::PhysicalMemory> create_physical(size_t size) override {
    return plain_.create_physical(size);
  }

 private:
  std::atomic<size_t>& used(MemoryKind kind) { return used_[kind == MemoryKind::pinned ? 1 : 0]; }

  cpu::Allocator plain_;
  const size_t capacity_;
  std::mutex budget_mutex_;  // Keeps two allocations from both counting on the same free bytes.
  std::atomic<size_t> used_[2]{};
};

/// One allocation. Its addresses are in the device's view.
struct Region {
  enum Touch : uint8_t { untouched, read, written };

  bool holds(uintptr_t address) const { return address - begin < size; }
  bool is_on_host() const { return kind != MemoryKind::device; }
  std::string describe() const;
  void explain(Finding& finding) const;

  uintptr_t begin = 0;
  size_t size = 0;
  MemoryKind kind = MemoryKind::device;
  bool is_variable = false;
  std::atomic<bool> starts_unset = false;  // Uninitialised reads can be found: every write to the region has been seen.
  Shadow shadow;
  // How running commands have used each page. Only for host memory that can be guarded.
  std::unique_ptr<std::atomic<Touch>[]> touches;

  std::shared_ptr<const HostStack> allocated_at;  // This and `freed_at` are null if a kernel made the call.
  std::shared_ptr<const HostStack> freed_at;
  std::atomic<bool> is_freed = false;

  std::weak_ptr<const Allocation> allocation;
  bool is_the_programs = false;  // The program must free it, although the runtime holds a reference too.
};

class Regions {
 public:
  static Regions& instance();

  /// Makes a region, without adding it. `address` is in the program's view.
  static std::shared_ptr<Region> make(const void* address, size_t size, MemoryKind kind, bool has_shadow = true);

  void add(const std::shared_ptr<Region>& region);

  /// Marks the region as freed. The most recently freed regions are remembered, to report use after free.
  void remove(const std::shared_ptr<Region>& region);

  /// The live region that holds the address, or null.
  std::shared_ptr<Region> find(uintptr_t address);

  /// As find, or else the most recently freed region that held the address.
  std::shared_ptr<Region> find_even_if_freed(uintptr_t address);

  std::vector<std::shared_ptr<Region>> live();

 private:
  using ByAddress = std::map<uintptr_t, std::shared_ptr<Region>>;

  static std::shared_ptr<Region> find_in(const ByAddress& regions, uintptr_t address);

  std::shared_mutex mutex_;
  ByAddress live_;
  ByAddress freed_;
  std::deque<std::shared_ptr<Region>> freed_in_order_;
};

}  // namespace heddle::check
