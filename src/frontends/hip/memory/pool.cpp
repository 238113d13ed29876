#include "frontends/hip/memory/pool.h"

#include "core/memory/pool.h"

#include <fcntl.h>
#include <unistd.h>

#include <bit>

#include "frontends/hip/address/access.h"
#include "frontends/hip/address/allocation.h"
#include "frontends/hip/device/device.h"
#include "frontends/hip/graph/memory_nodes.h"
#include "frontends/hip/memory/ipc.h"
#include "frontends/hip/stream/stream.h"
#include "support/descriptor.h"

namespace heddle::hip {
namespace {

struct Pool {
  std::shared_ptr<MemoryPool> memory;
  size_t max_bytes = 0;  // 0 for no limit.
  bool is_default = false;
  bool can_be_exported = false;
  bool is_imported = false;  // An imported pool cannot allocate. It only opens pointers that the original pool exports.

  std::mutex mutex;
  std::map<int, hipMemAccessFlags> peer_access;
};

struct DevicePools {
  std::mutex mutex;
  Handle default_pool = 0;
  std::atomic<Handle> chosen = 0;  // Set by hipDeviceSetMemPool. If that pool is destroyed, the default is used again.
};

HandleTable<Pool>& pools() { return immortal<HandleTable<Pool>>(); }

std::shared_ptr<Pool> find_pool(hipMemPool_t handle) { return look_up(pools(), handle, hipErrorInvalidValue); }

hipMemPool_t add_pool(std::shared_ptr<MemoryPool> memory, size_t max_bytes, bool is_default) {
  auto pool = std::make_shared<Pool>();
  pool->memory = std::move(memory);
  pool->max_bytes = max_bytes;
  pool->is_default = is_default;
  return to_opaque<hipMemPool_t>(pools().insert(std::move(pool)));
}

hipMemPool_t default_pool(Device& device) {
  DevicePools& state = per_device<DevicePools>(device);
  const std::lock_guard lock(state.mutex);
  if (state.default_pool == 0) state.default_pool = to_handle(add_pool(device.default_pool(), 0, true));
  return to_opaque<hipMemPool_t>(state.default_pool);
}

hipMemPool_t current_pool(Device& device) {
  const Handle chosen = per_device<DevicePools>(device).chosen;
  return pools().find(chosen) == nullptr ? default_pool(device) : to_opaque<hipMemPool_t>(chosen);
}

void allocate_from(const Pool& pool, void** address, size_t bytes, Queue& queue) {
  deref(address) = nullptr;
  if (bytes == 0) return;
  need(!pool.is_imported);
  if (queue.is_capturing()) {
    *address = capture_allocation(queue, pool.memory->device(), bytes);
    return;
  }
  need(pool.max_bytes == 0 || checked_add(pool.memory->usage().used, bytes, Status::out_of_memory) <= pool.max_bytes,
       hipErrorOutOfMemory);
  *address = pool.memory->allocate(bytes, queue)->address;
}

std::optional<Reuse> reuse_policy(hipMemPoolAttr attribute) {
  if (attribute == hipMemPoolReuseFollowEventDependencies) return Reuse::after_events;
  if (attribute == hipMemPoolReuseAllowOpportunistic) return Reuse::opportunistic;
  if (attribute == hipMemPoolReuseAllowInternalDependencies) return Reuse::by_waiting;
  return std::nullopt;
}

uint64_t read_figure(const MemoryPool& memory, hipMemPoolAttr attribute) {
  switch (attribute) {
    case hipMemPoolAttrReleaseThreshold:
      return memory.release_threshold();
    case hipMemPoolAttrReservedMemCurrent:
      return memory.usage().reserved;
    case hipMemPoolAttrReservedMemHigh:
      return memory.usage().peak_reserved;
    case hipMemPoolAttrUsedMemCurrent:
      return memory.usage().used;
    case hipMemPoolAttrUsedMemHigh:
      return memory.usage().peak_used;
    default:
      refuse(hipErrorInvalidValue);
  }
}

void write_figure(MemoryPool& memory, hipMemPoolAttr attribute, const uint64_t* value) {
  switch (attribute) {
    case hipMemPoolAttrReleaseThreshold:
      return memory.set_release_threshold(*value);
    case hipMemPoolAttrReservedMemHigh:
      need(*value == 0);
      return memory.reset_peak_reserved();
    case hipMemPoolAttrUsedMemHigh:
      need(*value == 0);
      return memory.reset_peak_used();
    default:
      refuse(hipErrorInvalidValue);
  }
}

Device& device_of(const hipMemLocation& location, hipError_t code) {
  need(location.type == hipMemLocationTypeDevice);
  return device_at(location.id, code);
}

hipMemAccessFlags access_of(Pool& pool, int device) {
  const std::lock_guard lock(pool.mutex);
  return &device_at(device) == &pool.memory->device() ? hipMemAccessFlagsProtReadWrite : pool.peer_access[device];
}

/// An exported pool's file has a byte for each device, with its access to the pool.
void write_access(Pool& pool, int descriptor) {
  std::string flags;
  for (int device = 0; device < std::ssize(devices()); ++device) flags += static_cast<char>(access_of(pool, device));
  need(pwrite(descriptor, flags.data(), flags.size(), 0) == std::ssize(flags), hipErrorOperatingSystem);
}

void read_access(Pool& pool, int descriptor) {
  std::string flags(devices().size(), hipMemAccessFlagsProtNone);
  need(pread(descriptor, flags.data(), flags.size(), 0) >= 0);
  const Device& owner = pool.memory->device();
  const std::lock_guard lock(pool.mutex);
  for (int index = 0; index < std::ssize(flags); ++index) {
    // The exporter may have had other devices than this process has.
    Device& device = device_at(index);
    const bool is_known = flags[index] == hipMemAccessFlagsProtRead || flags[index] == hipMemAccessFlagsProtReadWrite;
    if (!is_known || &device == &owner || !device.can_access(owner)) continue;
    pool.peer_access[index] = static_cast<hipMemAccessFlags>(flags[index]);
    grant_access(device, owner, pool.peer_access[index]);
  }
}

}  // namespace

void forget_pools(const Device& device) {
  pools().erase_if([&](const Pool& pool) { return &pool.memory->device() == &device && !pool.is_default; });
}

}  // namespace heddle::hip

using namespace heddle;
using namespace heddle::hip;

hipError_t hipMallocAsync(void** address, size_t bytes, hipStream_t stream) {
  return api([&] {
    const auto queue = find_queue(stream, hipErrorInvalidHandle);
    allocate_from(*find_pool(current_pool(queue->device())), address, bytes, *queue);
  });
}

hipError_t hipMallocFromPoolAsync(void** address, size_t bytes, hipMemPool_t pool, hipStream_t stream) {
  return api([&] { allocate_from(*find_pool(pool), address, bytes, *find_queue(stream, hipErrorInvalidHandle)); });
}

hipError_t hipFreeAsync(void* address, hipStream_t stream) {
  return api([&] {
    const auto queue = find_queue(stream, hipErrorInvalidHandle);
    if (address == nullptr || free_graph_memory(address, queue.get())) return;
    need(!queue->is_capturing());  // A graph can free only what a graph allocates.
    if (close_memory(address)) return;
    const auto allocation = freeable_memory(address);
    free_in_order(allocation, *queue);
    forget_notes(*allocation);
  });
}

hipError_t hipMemPoolCreate(hipMemPool_t* pool, const hipMemPoolProps* properties) {
  return api([&] {
    need(pool != nullptr && deref(properties).allocType == hipMemAllocationTypePinned);
    Device& device = device_of(properties->location, hipErrorInvalidValue);
    need(is_at_most(properties->handleTypes, hipMemHandleTypePosixFileDescriptor));
    refuse_unsafe_during_capture();
    *pool = add_pool(std::make_shared<MemoryPool>(device), properties->maxSize, false);
    find_pool(*pool)->can_be_exported = properties->handleTypes != hipMemHandleTypeNone;
  });
}

hipError_t hipMemPoolDestroy(hipMemPool_t pool) {
  return api([&] {
    need(!find_pool(pool)->is_default);
    refuse_unsafe_during_capture();
    pools().erase(to_handle(pool));
  });
}

hipError_t hipMemPoolTrimTo(hipMemPool_t pool, size_t bytes_to_keep) {
  return api([&] { find_pool(pool)->memory->trim(bytes_to_keep); });
}

hipError_t hipMemPoolGetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void* value) {
  return api([&] {
    const auto found = find_pool(pool);
    need(value != nullptr);
    if (const std::optional<Reuse> reuse = reuse_policy(attribute)) {
      *static_cast<int*>(value) = found->memory->allows(*reuse) ? 1 : 0;
    } else {
      *static_cast<uint64_t*>(value) = read_figure(*found->memory, attribute);
    }
  });
}

hipError_t hipMemPoolSetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void* value) {
  return api([&] {
    const auto found = find_pool(pool);
    need(value != nullptr);
    if (const std::optional<Reuse> reuse = reuse_policy(attribute)) {
      found->memory->allow(*reuse, *static_cast<const int*>(value) != 0);
    } else {
      write_figure(*found->memory, attribute, static_cast<const uint64_t*>(value));
    }
  });
}

hipError_t hipMemPoolGetAccess(hipMemAccessFlags* flags, hipMemPool_t pool, hipMemLocation* location) {
  return api([&] {
    const auto found = find_pool(pool);
    device_of(deref(location), hipErrorInvalidValue);
    deref(flags) = access_of(*found, location->id);
  });
}

hipError_t hipMemPoolSetAccess(hipMemPool_t pool, const hipMemAccessDesc* accesses, size_t count) {
  return api([&] {
    const auto found = find_pool(pool);
    const Device& owner = found->memory->device();
    need(accesses != nullptr || count == 0);
    need(count <= devices().size(), hipErrorInvalidDevice);
    for (const hipMemAccessDesc& access : std::span(accesses, count)) check_access(owner, access);
    const std::lock_guard lock(found->mutex);
    for (const hipMemAccessDesc& access : std::span(accesses, count)) {
      grant_access(device_at(access.location.id), owner, access.flags);
      found->peer_access[access.location.id] = access.flags;
    }
  });
}

hipError_t hipDeviceGetDefaultMemPool(hipMemPool_t* pool, int device) {
  return api([&] { deref(pool) = default_pool(device_at(device)); });
}

hipError_t hipDeviceGetMemPool(hipMemPool_t* pool, int device) {
  return api([&] { deref(pool) = current_pool(device_at(device, hipErrorInvalidValue)); });
}

hipError_t hipDeviceSetMemPool(int device, hipMemPool_t pool) {
  return api([&] {
    const Device& owner = device_at(device, hipErrorInvalidValue);
    need(&find_pool(pool)->memory->device() == &owner, hipErrorInvalidDevice);
    refuse_unsafe_during_capture();
    per_device<DevicePools>(owner).chosen = to_handle(pool);
  });
}

// An exported pointer holds all that is needed to open its memory, so the pool's descriptor carries only access rights.
hipError_t hipMemPoolExportToShareableHandle(void* shareable, hipMemPool_t pool, hipMemAllocationHandleType type,
                                             unsigned int flags) {
  return api([&] {
    need(shareable != nullptr && type == hipMemHandleTypePosixFileDescriptor && flags == 0);
    need(find_pool(pool)->can_be_exported);
    const SharedFile file;
    write_access(*find_pool(pool), file.descriptor());
    const int descriptor = fcntl(file.descriptor(), F_DUPFD_CLOEXEC, kFirstOwnDescriptor);
    need(descriptor >= 0, hipErrorOperatingSystem);
    *static_cast<int*>(shareable) = descriptor;
  });
}

hipError_t hipMemPoolImportFromShareableHandle(hipMemPool_t* pool, void* shareable, hipMemAllocationHandleType type,
                                               unsigned int flags) {
  return api([&] {
    need(pool != nullptr && type == hipMemHandleTypePosixFileDescriptor && flags == 0);
    // F_GET_SEALS succeeds only on an in-memory file, such as an exported pool's. The cast keeps the low 32 bits,
    // because the export wrote only an int and the rest of a wider variable is undefined.
    const int descriptor = static_cast<int>(to_handle(shareable));
    need(fcntl(descriptor, F_GET_SEALS) >= 0);
    auto imported = std::make_shared<Pool>();
    imported->memory = std::make_shared<MemoryPool>(current_device());
    imported->is_imported = true;
    read_access(*imported, descriptor);
    *pool = to_opaque<hipMemPool_t>(pools().insert(std::move(imported)));
  });
}

hipError_t hipMemPoolExportPointer(hipMemPoolPtrExportData* data, void* address) {
  return api([&] {
    need(data != nullptr && known_memory(address)->pool != nullptr);
    *data = std::bit_cast<hipMemPoolPtrExportData>(share_memory(address));
  });
}

hipError_t hipMemPoolImportPointer(void** address, hipMemPool_t pool, hipMemPoolPtrExportData* data) {
  return api([&] {
    const auto found = find_pool(pool);
    need(address != nullptr && found->is_imported);
    *address = open_memory(found->memory->device(), std::bit_cast<hipIpcMemHandle_t>(deref(data)));
  });
}
