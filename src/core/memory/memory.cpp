#include "core/memory/memory.h"

#include <algorithm>
#include <bit>
#include <map>
#include <shared_mutex>
#include <vector>

#include "core/backend/device.h"
#include "core/device/device.h"
#include "core/memory/deferred_frees.h"
#include "core/memory/pool.h"
#include "core/memory/reclaim.h"
#include "core/observer.h"

namespace heddle {
namespace {

uintptr_t number(const void* address) { return reinterpret_cast<uintptr_t>(address); }

struct Registry {
  /// The allocation that holds any byte of the range, or null.
  const std::shared_ptr<const Allocation>* overlapping(const void* address, size_t size) const {
    const auto found = by_end.upper_bound(number(address));
    if (found == by_end.end() || number(found->second->address) > number(address) + (size - 1)) return nullptr;
    return &found->second;
  }

  void check_unknown(const void* address, size_t size) const {
    require(!overlapping(address, size), Status::already_registered, "the runtime knows that memory already");
  }

  std::shared_mutex mutex;
  std::map<uintptr_t, std::shared_ptr<const Allocation>> by_end;
  uint64_t last_id = 0;
};

Registry& registry() {
  static Registry& instance = *new Registry;
  return instance;
}

}  // namespace

Allocation allocate_unlisted(Device& device, MemoryKind kind, size_t size, AllocationOptions options) {
  require(size != 0, Status::invalid_value, "an allocation cannot be empty");
  const size_t alignment = std::max(options.alignment, backend::kAllocationAlignment);
  require(options.alignment == 0 || std::has_single_bit(options.alignment), Status::invalid_value,
          "an alignment must be a power of two");
  device.fault().check();
  const size_t padded = checked_add(size, alignment - backend::kAllocationAlignment, Status::out_of_memory);
  backend::Allocator& allocator = device.backend().allocator();
  finish_some_deferred_frees(device);
  void* start = nullptr;
  const auto obtain = [&] { start = allocator.allocate(kind, padded); };
  options.reclaims ? allocate_or_reclaim(device, padded, obtain) : obtain();
  const auto free = options.outlives_its_work ? &backend::Allocator::free_unused : &backend::Allocator::free;
  std::shared_ptr<void> storage(
      start, [&allocator, free, kind, padded](void* address) { (allocator.*free)(kind, address, padded); });
  auto* address = reinterpret_cast<std::byte*>(checked_round_up(number(storage.get()), alignment));
  return {.address = address,
          .size = size,
          .kind = kind,
          .device = &device,
          .flags = options.flags,
          .storage = std::move(storage)};
}

std::shared_ptr<const Allocation> allocate(Device& device, MemoryKind kind, size_t size, AllocationOptions options) {
  return adopt(allocate_unlisted(device, kind, size, options));
}

std::shared_ptr<const Allocation> register_host_memory(Device& device, void* address, size_t size, uint32_t flags,
                                                       MemoryKind kind) {
  require(address && size != 0, Status::invalid_value, "the range to register is null or empty");
  checked_add(number(address), size);
  {
    const std::shared_lock lock(registry().mutex);
    registry().check_unknown(address, size);
  }
  backend::Allocator& allocator = device.backend().allocator();
  allocator.register_host(address, size);
  return adopt({.address = static_cast<std::byte*>(address),
                .size = size,
                .kind = kind,
                .device = &device,
                .flags = flags,
                .is_variable = kind == MemoryKind::managed,
                .storage = {address, [&allocator](void* start) { allocator.unregister_host(start); }}});
}

std::shared_ptr<const Allocation> adopt(Allocation allocation) {
  const auto listed = std::make_shared<Allocation>(std::move(allocation));
  std::unique_lock lock(registry().mutex);
  registry().check_unknown(listed->address, listed->size);
  listed->id = ++registry().last_id;
  registry().by_end.emplace(number(listed->address) + listed->size, listed);
  lock.unlock();
  if (observer) observer->allocated(listed);
  return listed;
}

std::shared_ptr<const Allocation> find_allocation(const void* address) {
  const std::shared_lock lock(registry().mutex);
  const auto* found = registry().overlapping(address, 1);
  return found ? *found : nullptr;
}

std::shared_ptr<const Allocation> find_any_allocation(const void* address) {
  if (std::shared_ptr<const Allocation> own = find_allocation(address)) return own;
  for (Device* device : opened_devices()) {
    const std::span<std::byte> found = device->backend().allocator().find_foreign(address);
    if (!found.empty())
      return std::make_shared<Allocation>(Allocation{found.data(), found.size(), MemoryKind::device, device});
  }
  return nullptr;
}

void release(const Allocation& allocation) {
  std::shared_ptr<const Allocation> released;  // Freed after the lock is released.
  std::unique_lock lock(registry().mutex);
  const auto found = registry().by_end.find(number(allocation.address) + allocation.size);
  require(found != registry().by_end.end() && found->second->id == allocation.id, Status::invalid_value,
          "the memory was freed already");
  released = std::move(found->second);
  registry().by_end.erase(found);
  lock.unlock();
  if (observer) observer->released(*released);
}

void synchronize_and_release(const std::shared_ptr<const Allocation>& allocation) {
  require(!allocation->is_variable, Status::invalid_value, "a variable cannot be freed");
  if (allocation->pool) return free_in_order(allocation, *allocation->device->default_queue());
  allocation->device->synchronize();
  release(*allocation);
}

void release_all(const Device& device) {
  std::vector<std::shared_ptr<const Allocation>> owned;
  {
    const std::shared_lock lock(registry().mutex);
    for (const auto& [end, allocation] : registry().by_end) {
      if (allocation->device == &device && !allocation->is_variable) owned.push_back(allocation);
    }
  }
  for (const auto& allocation : owned) synchronize_and_release(allocation);
}

}  // namespace heddle
