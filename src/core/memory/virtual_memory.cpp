#include "core/memory/virtual_memory.h"

#include <algorithm>

#include "core/backend/device.h"
#include "core/device/device.h"
#include "core/memory/memory.h"
#include "core/memory/reclaim.h"

namespace heddle {
namespace {

std::byte* bytes_at(const void* address) { return static_cast<std::byte*>(const_cast<void*>(address)); }

/// The entry whose range holds the address, or the end.
auto holder(auto& ranges, std::byte* address) {
  auto found = ranges.upper_bound(address);
  if (found == ranges.begin()) return ranges.end();
  --found;
  return address < found->first + found->second.size ? found : ranges.end();
}

/// Visits the entries that cover a range, and throws if they leave a gap.
void cover(auto& ranges, std::byte* start, size_t size, const char* gap, auto visit) {
  require(size != 0, Status::invalid_value, "the range is empty");
  checked_add(reinterpret_cast<uintptr_t>(start), size);
  for (std::byte* next = start; next < start + size;) {
    const auto found = holder(ranges, next);
    require(found != ranges.end(), Status::not_found, gap);
    visit(found->second);
    next = found->first + found->second.size;
  }
}

void check_size(size_t size, Device& device) {
  require(size != 0 && size % mapping_granularity(device) == 0, Status::invalid_value,
          "the size is not a positive multiple of the granularity");
}

}  // namespace

size_t mapping_granularity(Device& device) { return device.backend().allocator().granularity(); }

PhysicalMemory::PhysicalMemory(Device& device, size_t size, bool is_exportable) : device_(device), size_(size) {
  check_size(size, device);
  backend::Allocator& allocator = device.backend().allocator();
  allocate_or_reclaim(device, size, [&] {
    memory_ = is_exportable ? allocator.create_exportable(size) : allocator.create_physical(size);
  });
}

PhysicalMemory::PhysicalMemory(Device& device, Descriptor exported)
    : device_(device), size_(SIZE_MAX), memory_(device.backend().allocator().import_physical(exported.number)) {}

AddressSpace::~AddressSpace() {
  for (const auto& [start, mapping] : mappings_) mapping.memory->memory_->unmap(start, mapping.size);
  for (const auto& [start, reservation] : reservations_)
    device_.backend().allocator().unreserve(start, reservation.size);
}

void* AddressSpace::reserve(const void* hint, size_t size) {
  check_size(size, device_);
  std::byte* start = device_.backend().allocator().reserve(hint, size);
  const std::lock_guard lock(mutex_);
  reservations_.emplace(start, Reservation{size});
  return start;
}

void AddressSpace::free(const void* address, size_t size) {
  const std::lock_guard lock(mutex_);
  const auto found = reservations_.find(bytes_at(address));
  require(found != reservations_.end(), Status::not_found, "no reservation starts at that address");
  require(found->second.size == size, Status::invalid_value, "the reservation has another size");
  unmap_range(found->first, size);
  device_.backend().allocator().unreserve(found->first, size);
  reservations_.erase(found);
}

void AddressSpace::map(const void* address, size_t size, const std::shared_ptr<PhysicalMemory>& memory, size_t offset,
                       MemoryAccess access) {
  std::byte* start = aligned_start(address, size);
  require(offset % mapping_granularity(device_) == 0 && checked_add(offset, size) <= memory->size(),
          Status::invalid_value, "the offset is misaligned, or the range leaves the physical memory");
  const std::lock_guard lock(mutex_);
  cover(reservations_, start, size, "the range is not reserved", [](const Reservation&) {});
  const auto next = mappings_.lower_bound(start);
  require(holder(mappings_, start) == mappings_.end() && (next == mappings_.end() || next->first >= start + size),
          Status::already_registered, "part of the range is mapped already");
  memory->memory_->map(start, size, offset);
  mappings_.emplace(start, Mapping{size, memory, access});
  try {
    if (access != MemoryAccess::none) memory->memory_->set_access(start, size, access);
  } catch (...) {
    unmap_range(start, size);
    throw;
  }
}

void AddressSpace::unmap(const void* address, size_t size) {
  std::byte* start = aligned_start(address, size);
  const std::lock_guard lock(mutex_);
  least_access(start, size);
  unmap_range(start, size);
}

void AddressSpace::set_access(const void* address, size_t size, MemoryAccess access) {
  std::byte* start = aligned_start(address, size);
  const std::lock_guard lock(mutex_);
  least_access(start, size);
  const auto end = split_at(start + size);
  std::for_each(split_at(start), end, [&](Mappings::value_type& entry) {
    entry.second.memory->memory_->set_access(entry.first, entry.second.size, access);
    entry.second.access = access;
  });
}

MemoryAccess AddressSpace::access(const void* address, size_t size) {
  const std::lock_guard lock(mutex_);
  return least_access(bytes_at(address), size);
}

Place AddressSpace::place(const Location& location, Extent extent, MemoryAccess needed) {
  Place place = make_place(location, extent);
  if (place.kind != MemoryKind::pageable) return place;
  const std::lock_guard lock(mutex_);
  if (holder(reservations_, bytes_at(location.address)) == reservations_.end()) return place;
  const size_t span = (extent.depth - 1) * place.slice_pitch + (extent.height - 1) * place.row_pitch + extent.width;
  require(least_access(place.address, span) >= needed, Status::not_permitted, "the mapping does not allow that access");
  const std::shared_ptr<PhysicalMemory>& memory = holder(mappings_, place.address)->second.memory;
  place.kind = MemoryKind::device;
  place.allocation = std::make_shared<Allocation>(
      Allocation{.address = place.address, .size = span, .device = &memory->device(), .storage = memory});
  return place;
}

std::byte* AddressSpace::aligned_start(const void* address, size_t size) const {
  check_size(size, device_);
  require(reinterpret_cast<uintptr_t>(address) % mapping_granularity(device_) == 0, Status::invalid_value,
          "the address is not a multiple of the granularity");
  return bytes_at(address);
}

MemoryAccess AddressSpace::least_access(std::byte* start, size_t size) {
  MemoryAccess least = MemoryAccess::read_write;
  cover(mappings_, start, size, "part of the range is not mapped",
        [&](const Mapping& mapping) { least = std::min(least, mapping.access); });
  return least;
}

/// Splits the mapping that straddles the address, if any, and returns the first mapping at or after the address.
AddressSpace::Mappings::iterator AddressSpace::split_at(std::byte* address) {
  if (const auto found = holder(mappings_, address); found != mappings_.end() && found->first != address) {
    Mapping tail = found->second;
    found->second.size = address - found->first;
    tail.size -= found->second.size;
    mappings_.emplace(address, std::move(tail));
  }
  return mappings_.lower_bound(address);
}

void AddressSpace::unmap_range(std::byte* start, size_t size) {
  const auto end = split_at(start + size);
  for (auto entry = split_at(start); entry != end; entry = mappings_.erase(entry)) {
    entry->second.memory->memory_->unmap(entry->first, entry->second.size);
  }
}

}  // namespace heddle
