// Allocations, and the registry that finds them by address.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "core/device/device_info.h"

namespace heddle {

class Device;
class MemoryPool;

/// A range of memory. The registry holds one reference until the allocation is released, and each command that copies
/// or fills it holds another. The memory is freed with the last reference.
struct Allocation {
  std::byte* address = nullptr;
  size_t size = 0;
  MemoryKind kind = MemoryKind::device;
  Device* device = nullptr;          // The owner, which host memory has too. Null only for the core's staging buffers.
  uint64_t id = 0;                   // Never reissued.
  uint32_t flags = 0;                // For the front end's use.
  bool is_variable = false;          // A module's variable, which the program cannot free.
  std::shared_ptr<MemoryPool> pool;  // The pool that it came from, if any.
  std::shared_ptr<void> storage;     // Frees the memory when dropped.
};

struct AllocationOptions {
  uint32_t flags = 0;
  size_t alignment = 0;            // A power of two, or 0. Memory is aligned to 256 in any case.
  bool reclaims = true;            // Whether to release cached memory and retry when out of memory (reclaim.h).
  bool outlives_its_work = false;  // The owner keeps it until no pending work uses it, as a pool does.
};

/// Allocates memory of kind device, pinned or managed, and adds it to the registry. Throws out_of_memory, or
/// invalid_value if `size` is 0.
std::shared_ptr<const Allocation> allocate(Device& device, MemoryKind kind, size_t size,
                                           AllocationOptions options = {});

/// Adds the program's own memory to the registry. Throws already_registered if it overlaps an allocation, and
/// invalid_value for a null, empty or wrapping range. `kind` is registered, or managed for the storage of a managed
/// variable.
std::shared_ptr<const Allocation> register_host_memory(Device& device, void* address, size_t size, uint32_t flags = 0,
                                                       MemoryKind kind = MemoryKind::registered);

/// Enters memory that was obtained some other way into the registry, and gives it an id. Throws already_registered.
std::shared_ptr<const Allocation> adopt(Allocation allocation);

/// The allocation that holds this byte, or null. It opens no device.
std::shared_ptr<const Allocation> find_allocation(const void* address);

/// As find_allocation, but also finds device memory that other code allocated directly from a GPU's driver, which is
/// not in the registry.
std::shared_ptr<const Allocation> find_any_allocation(const void* address);

/// Removes an allocation from the registry at once. Throws invalid_value if it was removed already. Kernels hold no
/// references, so the caller keeps one for as long as they may use the memory.
void release(const Allocation& allocation);

/// Waits for all of the owning device's queues, and releases the allocation, of any kind. Pool memory does not wait:
/// it is freed in the default queue's order. Throws invalid_value for a variable.
void synchronize_and_release(const std::shared_ptr<const Allocation>& allocation);

// For the core.

/// Memory that the registry does not list.
Allocation allocate_unlisted(Device& device, MemoryKind kind, size_t size, AllocationOptions options = {});

/// Releases all of the device's allocations but its variables.
void release_all(const Device& device);

}  // namespace heddle
