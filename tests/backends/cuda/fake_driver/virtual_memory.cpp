// Reservations, physical memory and mappings. None of these needs a context, or waits for work.
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "memory.h"

namespace fake_cuda {
namespace {

constexpr size_t kGranularity = 2 << 20;

struct Physical {
  static constexpr char kKind[] = "physical memory";

  ~Physical() { close(file); }

  int file = -1;
  size_t size = 0;
  cu::Device gpu = 0;
  bool is_exportable = false;
  std::optional<Charge> charge;
};

using Physicals = Table<cu::Physical, Physical>;

bool is_granular(auto value) { return reinterpret_cast<uintptr_t>(value) % kGranularity == 0; }

void check_properties(const cu::PhysicalProperties& properties) {
  rule(properties.type == 1 && properties.location.type == 1, "the memory must be resident on a GPU");
  need(attribute(properties.location.gpu, kVirtualMemory) != 0, Result::not_supported);
  need(properties.exports == 0 || attribute(properties.location.gpu, kDescriptorExport) != 0, Result::not_supported);
}

std::shared_ptr<Region> reservation_around(const void* address, size_t size) {
  auto region = region_at(address);
  rule(region != nullptr && region->kind == Kind::reserved &&
           size <= region->size - (static_cast<const std::byte*>(address) - region->address),
       "the addresses must lie within one reservation");
  return region;
}

/// The starts of the mappings that make up the range.
std::vector<std::byte*> whole_mappings(const Region& region, std::byte* address, size_t size) {
  std::vector<std::byte*> starts;
  std::byte* at = address;
  for (; at < address + size && region.mappings.contains(at); at += region.mappings.at(at).size) starts.push_back(at);
  rule(at == address + size, "the range must be made of whole mappings");
  return starts;
}

}  // namespace

extern "C" {

Result cuMemGetAllocationGranularity(size_t* granularity, const cu::PhysicalProperties* properties, int) {
  return call(__func__, [&] {
    check_properties(*properties);
    *granularity = kGranularity;
  });
}

Result cuMemAddressReserve(void** address, size_t size, size_t alignment, const void* hint, uint64_t flags) {
  return call(__func__, [&] {
    rule(flags == 0 && (alignment & (alignment - 1)) == 0, "the flags must be 0, and the alignment a power of two");
    rule(size != 0 && is_granular(size) && is_granular(hint), "the size and the hint must be whole granules");
    alignment = std::max(alignment, kGranularity);
    need(size < size_t{1} << 46, Result::out_of_memory);
    auto region = std::make_shared<Region>(Kind::reserved, nullptr, size);
    std::byte* start = region->addresses.emplace(size + alignment, PROT_NONE, -1, hint).begin();
    region->address = start + -reinterpret_cast<uintptr_t>(start) % alignment;
    region->bytes = region->contents.emplace(size, PROT_NONE).begin();
    add_region(region);
    *address = region->address;
  });
}

Result cuMemAddressFree(void* address, size_t size) {
  return call(__func__, [&] {
    const auto region = reservation_around(address, size);
    rule(region->size == size && region->mappings.empty(), "a reservation must be freed whole, with nothing mapped");
    remove_region(*region);
  });
}

Result cuMemCreate(cu::Physical* handle, size_t size, const cu::PhysicalProperties* properties, uint64_t flags) {
  return call(__func__, [&] {
    check_properties(*properties);
    rule(flags == 0 && size != 0 && is_granular(size), "the flags must be 0, and the size whole granules");
    auto memory = std::make_shared<Physical>();
    memory->gpu = properties->location.gpu;
    memory->size = size;
    memory->is_exportable = properties->exports == cu::kAsFileDescriptor;
    memory->charge.emplace(memory->gpu, size);
    memory->file = memfd_create("fake-gpu-memory", MFD_CLOEXEC);
    need(ftruncate(memory->file, size) == 0, Result::out_of_memory);
    *handle = Physicals::add(std::move(memory));
  });
}

Result cuMemRelease(cu::Physical handle) {
  return call(__func__, [&] { Physicals::remove(handle); });
}

Result cuMemExportToShareableHandle(int* descriptor, cu::Physical handle, int type, uint64_t flags) {
  return call(__func__, [&] {
    rule(type == cu::kAsFileDescriptor && flags == 0, "the type must be a descriptor, and the flags 0");
    const auto memory = Physicals::get(handle);
    need(memory->is_exportable);
    *descriptor = fcntl(memory->file, F_DUPFD_CLOEXEC, 0);
  });
}

Result cuMemImportFromShareableHandle(cu::Physical* handle, intptr_t descriptor, int type) {
  return call(__func__, [&] {
    rule(type == cu::kAsFileDescriptor, "the type must be a descriptor");
    auto memory = std::make_shared<Physical>();
    memory->file = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    struct stat status{};
    need(fstat(memory->file, &status) == 0 && status.st_size != 0 && status.st_size % kGranularity == 0);
    memory->size = status.st_size;
    *handle = Physicals::add(std::move(memory));
  });
}

Result cuMemMap(void* address, size_t size, size_t offset, cu::Physical handle, uint64_t flags) {
  return call(__func__, [&] {
    const auto region = reservation_around(address, size);
    const auto memory = Physicals::get(handle);
    auto* start = static_cast<std::byte*>(address);
    rule(flags == 0 && is_granular(address) && is_granular(size), "the flags must be 0, and the range whole granules");
    rule(std::ranges::none_of(
             region->mappings,
             [&](const auto& old) { return old.first < start + size && start < old.first + old.second.size; }),
         "the addresses must not be mapped already");
    need(offset == 0 && size == memory->size, Result::not_supported);
    need(mmap(region->bytes + (start - region->address), size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED,
              memory->file, 0) != MAP_FAILED,
         Result::out_of_memory);
    region->mappings[start] = {size, memory};
    count_object("mapping", 1);
  });
}

Result cuMemUnmap(void* address, size_t size) {
  return call(__func__, [&] {
    const auto region = reservation_around(address, size);
    for (std::byte* start : whole_mappings(*region, static_cast<std::byte*>(address), size)) {
      region->mappings.erase(start);
      count_object("mapping", -1);
    }
  });
}

Result cuMemSetAccess(void* address, size_t size, const cu::AccessRule* rules, size_t count) {
  return call(__func__, [&] {
    const auto region = reservation_around(address, size);
    for (std::byte* start : whole_mappings(*region, static_cast<std::byte*>(address), size)) {
      Mapping& mapping = region->mappings[start];
      for (const cu::AccessRule* each = rules; each != rules + count; ++each) {
        rule(each->location.type == 1, "access must be for a GPU");
        const cu::Device owner = static_cast<Physical*>(mapping.memory.get())->gpu;
        need(&gpu_at(each->location.gpu) == &gpu_at(owner) || machine().has_peer_access, kInvalidDevice);
        mapping.access[each->location.gpu] = each->protection;
      }
    }
  });
}
}

}  // namespace fake_cuda
