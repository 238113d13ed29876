// Allocating, registering and sharing memory.
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "memory.h"
#include "stream.h"

namespace fake_cuda {
namespace {

constexpr unsigned kPortable = 1;
constexpr size_t kHostBytes = size_t{64} << 30;

struct Export {
  pid_t process;
  int descriptor;
  size_t size;
};

void* allocate_for_host(Kind kind, size_t size, bool is_portable) {
  rule(size != 0, "the size must not be 0");
  auto region = std::make_shared<Region>(kind, &current_context(), size);
  need(size <= kHostBytes, Result::out_of_memory);
  region->address = region->bytes = region->contents.emplace(size, PROT_READ | PROT_WRITE).begin();
  region->is_portable = is_portable;
  std::memset(region->bytes, 0xcd, std::min<size_t>(size, 4096));
  add_region(region);
  return region->address;
}

std::shared_ptr<Region> allocation_at(const void* address, std::initializer_list<Kind> kinds) {
  current_context();
  auto region = region_at(address);
  rule(region != nullptr && region->address == address && std::ranges::count(kinds, region->kind) != 0,
       "the address must be the start of a live allocation of the right kind");
  return region;
}

/// The real driver waits for all of the context's work before it lets go of memory.
void free_when_idle(const void* address, std::initializer_list<Kind> kinds) {
  const auto region = allocation_at(address, kinds);
  if (!region->is_stream_ordered) wait_until_idle(*region->context);
  remove_region(*region);
}

bool host_can(Use use, const void* address, size_t size) {
  auto next = reinterpret_cast<uintptr_t>(address);
  const uintptr_t end = next + size;
  std::ifstream maps("/proc/self/maps");
  uintptr_t from = 0;
  uintptr_t to = 0;
  char dash = 0;
  for (std::string rest; maps >> std::hex >> from >> dash >> to && std::getline(maps, rest);)
    if (from <= next && next < to && rest[use == Use::read ? 1 : 2] != '-') next = to;
  return next >= end;
}

void check_hint(const void* address, size_t size, cu::Device gpu) {
  const Range range(current_context(), address, size, Use::read);
  need(range.region() != nullptr && range.region()->kind == Kind::managed);
  need(gpu == cu::kHost || attribute(gpu, kConcurrentManagedAccess) != 0, kInvalidDevice);
}

}  // namespace

extern "C" {

Result cuMemGetInfo_v2(size_t* available, size_t* total) {
  return call(__func__, [&] {
    *available = free_bytes(current_context().gpu);
    *total = gpu_at(current_context().gpu).memory_bytes;
  });
}

Result cuMemAlloc_v2(void** address, size_t size) {
  return call(__func__, [&] {
    rule(size != 0, "the size must not be 0");
    const auto region = new_device_memory(current_context(), size);
    add_region(region);
    *address = region->address;
  });
}

Result cuMemAllocManaged(void** address, size_t size, unsigned flags) {
  return call(__func__, [&] {
    rule(flags == 1 || flags == 2, "the flags must attach the memory globally or to the host");
    need(attribute(current_context().gpu, kManagedMemory) != 0, Result::not_supported);
    *address = allocate_for_host(Kind::managed, size, true);
  });
}

Result cuMemFree_v2(void* address) {
  return call(__func__, [&] { free_when_idle(address, {Kind::device, Kind::managed}); });
}

// This call needs no context, and answers with zeros for memory that the driver does not know.
Result cuPointerGetAttributes(unsigned count, const cu::PointerAttribute* attributes, void** values,
                              const void* address) {
  return call(__func__, [&] {
    using enum cu::PointerAttribute;
    const auto region = region_at(address);
    const bool is_known = region != nullptr;
    for (unsigned index = 0; index < count; ++index) {
      const auto answer = [&](cu::PointerAttribute which, auto value) {
        if (attributes[index] == which) *static_cast<decltype(value)*>(values[index]) = value;
      };
      answer(memory_type, !is_known           ? cu::MemoryType{}
                          : region->is_host() ? cu::MemoryType::host
                                              : cu::MemoryType::device);
      answer(is_managed, unsigned{is_known && region->kind == Kind::managed});
      answer(device_ordinal, is_known && region->context != nullptr ? region->context->gpu : 0);
      answer(range_start, is_known ? region->address : nullptr);
      answer(range_bytes, is_known ? region->size : 0);
    }
  });
}

Result cuMemAllocAsync(void** address, size_t size, cu::Stream handle) {
  return call(__func__, [&] {
    const auto stream = stream_at(handle);
    rule(!stream->is_capturing, "a graph that becomes a child must not allocate");
    need(attribute(stream->context->gpu, kMemoryPools) != 0, Result::not_supported);
    const auto region = new_device_memory(*stream->context, size);
    region->is_stream_ordered = true;
    add_region(region);
    *address = region->address;
  });
}

Result cuMemFreeAsync(void* address, cu::Stream handle) {
  return call(__func__, [&] {
    const auto stream = stream_at(handle);
    const auto region = allocation_at(address, {Kind::device});
    need(attribute(stream->context->gpu, kMemoryPools) != 0, Result::not_supported);
    stream->add(gpu_work("cuMemFreeAsync", [region] { remove_region(*region); }));
  });
}

Result cuMemHostAlloc(void** address, size_t size, unsigned flags) {
  return call(__func__, [&] {
    rule(flags < 8, "the flags must be known");
    *address = allocate_for_host(Kind::pinned, size, (flags & kPortable) != 0);
  });
}

Result cuMemFreeHost(void* address) {
  return call(__func__, [&] { free_when_idle(address, {Kind::pinned}); });
}

Result cuMemHostRegister_v2(void* address, size_t size, unsigned flags) {
  return call(__func__, [&] {
    rule(flags < 16 && size != 0, "the flags must be known, and the size not 0");
    auto region = std::make_shared<Region>(Kind::registered, &current_context(), size);
    region->address = region->bytes = static_cast<std::byte*>(address);
    region->is_portable = (flags & kPortable) != 0;
    region->is_read_only = (flags & cu::kHostReadOnly) != 0;
    need(attribute(region->context->gpu, region->is_read_only ? kReadOnlyHostRegister : kHostRegister) != 0 &&
             attribute(region->context->gpu, kHostRegister) != 0,
         Result::not_supported);
    need(host_can(region->is_read_only ? Use::read : Use::write, address, size));
    add_region(region);
  });
}

Result cuMemHostUnregister(void* address) {
  return call(__func__, [&] { free_when_idle(address, {Kind::registered}); });
}

Result cuMemPrefetchAsync(const void* address, size_t size, cu::Device gpu, cu::Stream handle) {
  return call(__func__, [&] {
    const auto stream = stream_at(handle);
    check_hint(address, size, gpu);
    need(attribute(stream->context->gpu, kConcurrentManagedAccess) != 0, kInvalidDevice);
    stream->add({});
  });
}

Result cuMemAdvise(const void* address, size_t size, int advice, cu::Device gpu) {
  return call(__func__, [&] {
    rule(advice >= 1 && advice <= 6, "the advice must be known");
    check_hint(address, size, gpu);
  });
}

// To share an allocation, its contents move to a file, which the other process opens through /proc.
Result cuIpcGetMemHandle(cu::IpcHandle* handle, void* address) {
  return call(__func__, [&] {
    const auto region = region_at(address);
    need(region != nullptr && region->kind == Kind::device && !region->is_stream_ordered);
    use_in(region->context, "memory");
    if (region->exported_descriptor < 0) {
      const int file = region->exported_descriptor = memfd_create("fake-gpu-memory", MFD_CLOEXEC);
      need(write(file, region->bytes, region->size) == static_cast<ssize_t>(region->size), Result::out_of_memory);
      region->bytes = region->contents.emplace(region->size, PROT_READ | PROT_WRITE, file).begin();
    }
    const Export exported{getpid(), region->exported_descriptor, region->size};
    *handle = {};
    std::memcpy(handle, &exported, sizeof exported);
  });
}

Result cuIpcOpenMemHandle_v2(void** address, cu::IpcHandle handle, unsigned flags) {
  return call(__func__, [&] {
    rule(flags == cu::kIpcEnablePeerAccess, "the flags must enable peer access");
    Export exported{};
    std::memcpy(&exported, &handle, sizeof exported);
    need(exported.process != getpid(), kInvalidContext);
    auto region = std::make_shared<Region>(Kind::imported, &current_context(), exported.size);
    const std::string path = "/proc/" + std::to_string(exported.process) + "/fd/" + std::to_string(exported.descriptor);
    const int file = region->exported_descriptor = open(path.c_str(), O_RDWR | O_CLOEXEC);
    need(file >= 0);
    region->address = region->addresses.emplace(region->size, PROT_NONE).begin();
    region->bytes = region->contents.emplace(region->size, PROT_READ | PROT_WRITE, file).begin();
    add_region(region);
    *address = region->address;
  });
}

Result cuIpcCloseMemHandle(void* address) {
  return call(__func__, [&] { free_when_idle(address, {Kind::imported}); });
}
}

}  // namespace fake_cuda
