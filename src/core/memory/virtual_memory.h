// Virtual memory management: address ranges and physical memory are obtained separately, and then mapped together.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>

#include "core/backend/allocator.h"
#include "core/memory/transfer.h"

namespace heddle {

class Device;

using MemoryAccess = backend::PhysicalMemory::Access;

/// Every size, offset and address in this file must be a multiple of this, or the call throws invalid_value.
size_t mapping_granularity(Device& device);

/// Device memory with no address of its own. Its mappings keep it alive. Make it with std::make_shared.
class PhysicalMemory {
 public:
  struct Descriptor {
    int number;
  };

  /// Throws out_of_memory. Only a device whose memory is not the host's can export it.
  PhysicalMemory(Device& device, size_t size, bool is_exportable = false);
  /// Imports another process's new_descriptor(). Only the driver knows the real size, so size() returns SIZE_MAX.
  PhysicalMemory(Device& device, Descriptor exported);

  /// Exports the memory as a file descriptor, which the caller closes.
  int new_descriptor() const { return memory_->new_descriptor(); }

  Device& device() const { return device_; }
  size_t size() const { return size_; }

 private:
  friend class AddressSpace;

  Device& device_;
  const size_t size_;
  std::unique_ptr<backend::PhysicalMemory> memory_;
};

/// Reserved addresses and what is mapped into them. A range may span neighbouring reservations and mappings, or cover
/// part of a mapping. A call throws not_found if it needs a range to be reserved or mapped, and it is not.
///
/// Pending work does not keep mappings alive, so synchronise before a call that takes memory or access away.
class AddressSpace {
 public:
  /// The space can map physical memory of this device's back end, and of devices whose memory is the host's.
  explicit AddressSpace(Device& device) : device_(device) {}
  ~AddressSpace();

  /// Throws out_of_memory.
  void* reserve(const void* hint, size_t size);

  /// Frees exactly the range of one call of reserve, and unmaps whatever is still mapped in it.
  void free(const void* address, size_t size);

  /// Throws already_registered if any of the range is mapped.
  void map(const void* address, size_t size, const std::shared_ptr<PhysicalMemory>& memory, size_t offset,
           MemoryAccess access);
  void unmap(const void* address, size_t size);
  void set_access(const void* address, size_t size, MemoryAccess access);

  /// The most restrictive access of any byte in the range. The range needs no alignment.
  MemoryAccess access(const void* address, size_t size);

  /// As make_place, for memory that may lie in this space. Throws not_permitted if it has less access than `needed`.
  Place place(const Location& location, Extent extent, MemoryAccess needed);

 private:
  struct Mapping {
    size_t size = 0;
    std::shared_ptr<PhysicalMemory> memory;
    MemoryAccess access = MemoryAccess::none;
  };
  struct Reservation {
    size_t size = 0;
  };
  using Mappings = std::map<std::byte*, Mapping>;

  std::byte* aligned_start(const void* address, size_t size) const;
  MemoryAccess least_access(std::byte* start, size_t size);
  Mappings::iterator split_at(std::byte* address);
  void unmap_range(std::byte* start, size_t size);

  Device& device_;
  std::mutex mutex_;
  std::map<std::byte*, Reservation> reservations_;
  Mappings mappings_;
};

}  // namespace heddle
