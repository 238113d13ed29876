#include "frontends/hip/address/virtual_memory.h"

#include "core/memory/virtual_memory.h"

#include <algorithm>
#include <bit>
#include <ranges>

#include "frontends/hip/address/shareable_pages.h"
#include "frontends/hip/device/device.h"
#include "frontends/hip/recode.h"

namespace heddle::hip {
namespace {

struct Physical {
  std::shared_ptr<PhysicalMemory> memory;
  hipMemAllocationProp properties{};
  std::unique_ptr<ShareablePages> shareable;  // If set, these pages are mapped instead of the memory's own.
  Handle handle = issue_handle();
  size_t references = 1;  // The program's references: one from creation, plus one for each retain.
};

struct Mapping {
  std::shared_ptr<const Allocation> range;
  std::shared_ptr<Physical> physical;
  std::map<int, hipMemAccessFlags> access;  // Keyed by device ordinal.
};

struct Reservation {
  size_t bytes = 0;
  void* start = nullptr;  // The start of the whole range, including the padding for alignment.
  size_t padded_bytes = 0;
};

/// The device whose address space holds all reservations. A GPU is preferred, because a CPU device's memory can be
/// mapped into a GPU's address range, but not the other way round.
Device& addressing_device() {
  const auto all = devices();
  return **std::ranges::max_element(all, {}, [](const Device* device) {
    return std::pair(device->info().features.virtual_memory, !device->info().memory_is_host);
  });
}

std::atomic<bool> is_in_use = false;

struct VirtualMemory {
  VirtualMemory() { is_in_use = true; }

  using Mappings = std::map<const std::byte*, Mapping>;

  /// The mapping that contains `address`, or mappings.end().
  Mappings::iterator holder(const void* address) {
    auto found = mappings.upper_bound(static_cast<const std::byte*>(address));
    if (found == mappings.begin()) return mappings.end();
    --found;
    return address < found->first + found->second.range->size ? found : mappings.end();
  }

  Mapping& mapping_at(const void* address) {
    const auto found = holder(address);
    need(found != mappings.end());
    return found->second;
  }

  /// The adjacent mappings that exactly cover a range. Refuses a range with a gap or with part of a mapping.
  std::ranges::subrange<Mappings::iterator> exactly(const void* address, size_t bytes) {
    const auto first = mappings.find(static_cast<const std::byte*>(address));
    auto last = first;
    size_t covered = 0;
    for (; covered < bytes && last != mappings.end() && last->first == first->first + covered; ++last)
      covered += last->second.range->size;
    need(bytes != 0 && covered == bytes);
    return {first, last};
  }

  const std::shared_ptr<Physical>& find(hipMemGenericAllocationHandle_t handle) {
    const auto found = physicals.find(to_handle(handle));
    need(found != physicals.end());
    return found->second;
  }

  hipMemGenericAllocationHandle_t add(Physical physical) {
    const Handle handle = physical.handle;
    physicals[handle] = std::make_shared<Physical>(std::move(physical));
    return to_opaque<hipMemGenericAllocationHandle_t>(handle);
  }

  AddressSpace space{addressing_device()};
  const size_t granularity = mapping_granularity(addressing_device());
  std::mutex mutex;
  std::map<const void*, Reservation> reservations;
  std::map<Handle, std::shared_ptr<Physical>> physicals;
  Mappings mappings;
};

auto with_state(const auto& body) {
  VirtualMemory& state = immortal<VirtualMemory>();
  const std::lock_guard lock(state.mutex);
  return recoding(Status::not_found, hipErrorInvalidValue, [&] { return body(state); });
}

hipError_t virtual_api(const auto& body) {
  return api([&] { with_state(body); });
}

Device& located_device(const hipMemLocation& location) {
  need(location.type == hipMemLocationTypeDevice);
  return device_at(location.id, hipErrorInvalidValue);
}

Device& owner_for(const hipMemAllocationProp& properties) {
  need(properties.type == hipMemAllocationTypePinned || properties.type == hipMemAllocationTypeUncached);
  return located_device(properties.location);
}

/// Programs pass either the descriptor cast to a pointer or, as HIP 6 required, the descriptor's address. No variable
/// lies in the first MiB of the address space, so a value that small is a descriptor.
int to_descriptor(const void* shareable) {
  return to_handle(shareable) < 1 << 20 ? static_cast<int>(to_handle(shareable)) : *static_cast<const int*>(shareable);
}

/// Queued commands do not keep mappings alive, so they must finish before a mapping is removed or restricted.
void wait_for_all_devices() {
  refuse_unsafe_during_capture();
  for (Device* device : devices()) device->synchronize();
}

/// A mapping has one page protection for all devices: the most permissive that any device was granted.
MemoryAccess widest_access(const Mapping& mapping) {
  hipMemAccessFlags widest = hipMemAccessFlagsProtNone;
  for (const auto& [device, flags] : mapping.access) widest = std::max(widest, flags);
  if (widest == hipMemAccessFlagsProtNone) return MemoryAccess::none;
  return widest == hipMemAccessFlagsProtRead ? MemoryAccess::read : MemoryAccess::read_write;
}

}  // namespace

std::shared_ptr<const Allocation> find_memory(const void* address) {
  auto allocation = find_allocation(address);
  if (allocation != nullptr || !is_in_use) return allocation;
  return with_state([&](VirtualMemory& state) {
    const auto found = state.holder(address);
    return found == state.mappings.end() ? nullptr : found->second.range;
  });
}

void resolve_mapped(Place& place, const Extent& extent, bool is_written) {
  if (place.kind != MemoryKind::pageable || !is_in_use) return;
  const Location location = Location::pitched(place.address, place.row_pitch, place.slice_pitch);
  const MemoryAccess needed = is_written ? MemoryAccess::read_write : MemoryAccess::read;
  place = recoding(Status::not_permitted, hipErrorInvalidValue, [&] {
    return with_state([&](VirtualMemory& state) { return state.space.place(location, extent, needed); });
  });
}

}  // namespace heddle::hip

using namespace heddle;
using namespace heddle::hip;

hipError_t hipMemGetAllocationGranularity(size_t* bytes, const hipMemAllocationProp* properties,
                                          hipMemAllocationGranularity_flags option) {
  return virtual_api([&](const VirtualMemory& state) {
    owner_for(deref(properties));
    need(is_at_most(option, hipMemAllocationGranularityRecommended));
    deref(bytes) = state.granularity;
  });
}

hipError_t hipMemAddressReserve(void** address, size_t bytes, size_t alignment, void* hint, unsigned long long flags) {
  return virtual_api([&](VirtualMemory& state) {
    need(address != nullptr && flags == 0 && (alignment == 0 || std::has_single_bit(alignment)));
    need(bytes != 0 && bytes % state.granularity == 0, hipErrorOutOfMemory);
    alignment = std::max(alignment, state.granularity);
    const size_t padded = checked_add(bytes, alignment - state.granularity, Status::out_of_memory);
    void* start = state.space.reserve(hint, padded);
    *address = static_cast<std::byte*>(start) + -to_handle(start) % alignment;
    state.reservations[*address] = {bytes, start, padded};
  });
}

hipError_t hipMemAddressFree(void* address, size_t bytes) {
  return api([&] {
    wait_for_all_devices();
    with_state([&](VirtualMemory& state) {
      const auto found = state.reservations.find(address);
      need(found != state.reservations.end() && found->second.bytes == bytes);
      state.space.free(found->second.start, found->second.padded_bytes);
      const auto* start = static_cast<const std::byte*>(address);
      state.mappings.erase(state.mappings.lower_bound(start), state.mappings.lower_bound(start + bytes));
      state.reservations.erase(found);
    });
  });
}

hipError_t hipMemCreate(hipMemGenericAllocationHandle_t* memory, size_t bytes, const hipMemAllocationProp* properties,
                        unsigned long long flags) {
  return virtual_api([&](VirtualMemory& state) {
    need(memory != nullptr && flags == 0 && bytes % state.granularity == 0);
    Device& owner = owner_for(deref(properties));
    const bool is_shared = properties->requestedHandleType == hipMemHandleTypePosixFileDescriptor;
    const bool is_host = owner.info().memory_is_host;
    Physical created{std::make_shared<PhysicalMemory>(owner, bytes, is_shared && !is_host), *properties};
    if (is_shared && is_host) created.shareable = ShareablePages::create(bytes);
    *memory = state.add(std::move(created));
  });
}

hipError_t hipMemRelease(hipMemGenericAllocationHandle_t memory) {
  return virtual_api([&](VirtualMemory& state) {
    if (--state.find(memory)->references == 0) state.physicals.erase(to_handle(memory));
  });
}

hipError_t hipMemRetainAllocationHandle(hipMemGenericAllocationHandle_t* memory, void* address) {
  return virtual_api([&](VirtualMemory& state) {
    const std::shared_ptr<Physical>& physical = state.mapping_at(address).physical;
    deref(memory) = to_opaque<hipMemGenericAllocationHandle_t>(physical->handle);
    ++physical->references;
    state.physicals[physical->handle] = physical;
  });
}

hipError_t hipMemGetAllocationPropertiesFromHandle(hipMemAllocationProp* properties,
                                                   hipMemGenericAllocationHandle_t memory) {
  return virtual_api([&](VirtualMemory& state) { deref(properties) = state.find(memory)->properties; });
}

hipError_t hipMemMap(void* address, size_t bytes, size_t offset, hipMemGenericAllocationHandle_t memory,
                     unsigned long long flags) {
  return virtual_api([&](VirtualMemory& state) {
    const std::shared_ptr<Physical>& physical = state.find(memory);
    need(flags == 0);
    recoding(Status::already_registered, hipErrorInvalidValue,
             [&] { state.space.map(address, bytes, physical->memory, offset, MemoryAccess::none); });
    if (physical->shareable != nullptr && !physical->shareable->map(address, bytes, offset)) {
      state.space.unmap(address, bytes);
      refuse(hipErrorOutOfMemory);
    }
    const Allocation range{.address = static_cast<std::byte*>(address),
                           .size = bytes,
                           .device = &physical->memory->device(),
                           .id = issue_handle(),
                           .is_variable = true};  // So that hipFree refuses it.
    state.mappings[range.address] = {std::make_shared<Allocation>(range), physical};
  });
}

hipError_t hipMemUnmap(void* address, size_t bytes) {
  return api([&] {
    wait_for_all_devices();
    with_state([&](VirtualMemory& state) {
      const auto range = state.exactly(address, bytes);
      state.space.unmap(address, bytes);
      state.mappings.erase(range.begin(), range.end());
    });
  });
}

hipError_t hipMemSetAccess(void* address, size_t bytes, const hipMemAccessDesc* accesses, size_t count) {
  return api([&] {
    need(accesses != nullptr && count != 0);
    const std::span wanted(accesses, count);
    const auto is_full = [](const hipMemAccessDesc& access) { return access.flags == hipMemAccessFlagsProtReadWrite; };
    if (!std::ranges::all_of(wanted, is_full)) wait_for_all_devices();
    with_state([&](VirtualMemory& state) {
      const auto range = state.exactly(address, bytes);
      for (const hipMemAccessDesc& access : wanted) {
        const Device& device = located_device(access.location);
        need(is_full(access) || is_at_most(access.flags, hipMemAccessFlagsProtRead));
        for (const auto& [start, mapping] : range) {
          const Device& owner = *mapping.range->device;
          need(&owner == &device || (owner.info().memory_is_host && device.info().memory_is_host),
               hipErrorNotSupported);
        }
      }
      for (auto& [start, mapping] : range) {
        for (const hipMemAccessDesc& access : wanted) mapping.access[access.location.id] = access.flags;
        state.space.set_access(start, mapping.range->size, widest_access(mapping));
      }
    });
  });
}

hipError_t hipMemGetAccess(unsigned long long* flags, const hipMemLocation* location, void* address) {
  return virtual_api([&](VirtualMemory& state) {
    located_device(deref(location));
    deref(flags) = state.mapping_at(address).access[location->id];
  });
}

hipError_t hipMemExportToShareableHandle(void* shareable, hipMemGenericAllocationHandle_t memory,
                                         hipMemAllocationHandleType type, unsigned long long flags) {
  return virtual_api([&](VirtualMemory& state) {
    const Physical& physical = *state.find(memory);
    need(shareable != nullptr && flags == 0 && type == physical.properties.requestedHandleType);
    *static_cast<int*>(shareable) =
        physical.shareable != nullptr ? physical.shareable->new_descriptor() : physical.memory->new_descriptor();
  });
}

hipError_t hipMemImportFromShareableHandle(hipMemGenericAllocationHandle_t* memory, void* shareable,
                                           hipMemAllocationHandleType type) {
  return virtual_api([&](VirtualMemory& state) {
    need(memory != nullptr && shareable != nullptr && type == hipMemHandleTypePosixFileDescriptor);
    Device& device = current_device();
    const int descriptor = to_descriptor(shareable);
    Physical imported{.properties = {hipMemAllocationTypePinned,
                                     {type},
                                     {hipMemLocationTypeDevice, static_cast<int>(device.index())}}};
    if (device.info().memory_is_host) {
      imported.shareable = ShareablePages::open(descriptor);
      imported.memory = std::make_shared<PhysicalMemory>(device, imported.shareable->size());
    } else {
      imported.memory = std::make_shared<PhysicalMemory>(device, PhysicalMemory::Descriptor{descriptor});
    }
    *memory = state.add(std::move(imported));
  });
}

hipError_t hipMemMapArrayAsync(hipArrayMapInfo*, unsigned int, hipStream_t) {
  return api([] { return hipErrorNotSupported; });
}
