// Allocating, registering and freeing memory.
#include <sys/mman.h>

#include "core/graph/capture.h"
#include "frontends/hip/address/allocation.h"
#include "frontends/hip/device/device.h"
#include "frontends/hip/graph/memory_nodes.h"
#include "frontends/hip/memory/ipc.h"

namespace heddle::hip {
namespace {

void allocate_into(void** address, MemoryKind kind, size_t bytes, unsigned flags = 0) {
  deref(address) = nullptr;
  refuse_unsafe_during_capture();
  Device& device = current_device();
  note_use(device);
  if (bytes == 0) return;
  *address = allocate(device, kind, bytes, {flags, kind == MemoryKind::device ? 0 : kPageBytes})->address;
}

/// Returns the pitch.
size_t allocate_pitched(void** address, hipExtent extent) {
  const size_t pitch = checked_round_up(extent.width, current_device().info().pitch_alignment);
  const size_t slice_bytes = checked_multiply(pitch, extent.height, Status::out_of_memory);
  allocate_into(address, MemoryKind::device, checked_multiply(slice_bytes, extent.depth, Status::out_of_memory));
  return pitch;
}

void wait_and_release(const std::shared_ptr<const Allocation>& allocation) {
  refuse_unsafe_during_capture();
  synchronize_and_release(allocation);
  forget_notes(*allocation);
}

bool is_mapped(void* address, size_t bytes) {
  const size_t lead = to_handle(address) % kPageBytes;
  return msync(static_cast<std::byte*>(address) - lead, checked_add(lead, bytes), MS_ASYNC) == 0;
}

std::shared_ptr<const Allocation> host_memory(const void* address) {
  auto allocation = known_memory(address);
  need(allocation->kind != MemoryKind::device);
  return allocation;
}

}  // namespace
}  // namespace heddle::hip

using namespace heddle;
using namespace heddle::hip;

hipError_t hipMalloc(void** address, size_t bytes) {
  return api([&] { allocate_into(address, MemoryKind::device, bytes); });
}

hipError_t hipExtMallocWithFlags(void** address, size_t bytes, unsigned int flags) {
  return api([&] {
    need(flags <= hipDeviceMallocContiguous);
    // Signal memory is one 64-bit word that the host polls, so it is pinned host memory.
    need(flags != hipMallocSignalMemory || bytes == sizeof(uint64_t));
    allocate_into(address, flags == hipMallocSignalMemory ? MemoryKind::pinned : MemoryKind::device, bytes, flags);
  });
}

hipError_t hipMallocPitch(void** address, size_t* pitch, size_t width, size_t height) {
  return api([&] {
    need(pitch != nullptr);
    *pitch = allocate_pitched(address, {width, height, 1});
  });
}

hipError_t hipMemAllocPitch(hipDeviceptr_t* address, size_t* pitch, size_t width, size_t height,
                            unsigned int element_bytes) {
  return api([&] {
    need(width != 0 && height != 0 && (element_bytes == 4 || element_bytes == 8 || element_bytes == 16));
    return hipMallocPitch(address, pitch, width, height);
  });
}

hipError_t hipMalloc3D(hipPitchedPtr* memory, hipExtent extent) {
  return api([&] {
    hipPitchedPtr& result = deref(memory);
    result.pitch = allocate_pitched(&result.ptr, extent);
    result.xsize = extent.width;
    result.ysize = extent.height;
  });
}

hipError_t hipMallocManaged(void** address, size_t bytes, unsigned int flags) {
  return api([&] {
    need(flags == hipMemAttachGlobal || flags == hipMemAttachHost);
    allocate_into(address, MemoryKind::managed, bytes, flags);
  });
}

hipError_t hipFree(void* address) {
  return api([&] {
    devices();  // Programs call hipFree(nullptr) to start the runtime.
    if (address == nullptr || free_graph_memory(address, nullptr) || close_memory(address)) return;
    wait_and_release(freeable_memory(address));
  });
}

hipError_t hipMemGetInfo(size_t* free_bytes, size_t* total_bytes) {
  return api([&] {
    offer(free_bytes, current_device().available_bytes());
    offer(total_bytes, current_device().info().memory_bytes);
  });
}

hipError_t hipHostMalloc(void** address, size_t bytes, unsigned int flags) {
  return api([&] {
    constexpr unsigned kCoherence = hipHostMallocCoherent | hipHostMallocNonCoherent;
    need(has_only(flags, hipHostMallocPortable | hipHostMallocMapped | hipHostMallocWriteCombined |
                             hipHostMallocUncached | hipHostMallocNumaUser | kCoherence));
    need((flags & kCoherence) != kCoherence);
    allocate_into(address, MemoryKind::pinned, bytes, flags);
  });
}

hipError_t hipHostAlloc(void** address, size_t bytes, unsigned int flags) {
  return hipHostMalloc(address, bytes, flags);
}

hipError_t hipExtHostAlloc(void** address, size_t bytes, unsigned int flags) {
  return hipHostMalloc(address, bytes, flags);
}

hipError_t hipMallocHost(void** address, size_t bytes) { return hipHostMalloc(address, bytes, hipHostMallocDefault); }

hipError_t hipMemAllocHost(void** address, size_t bytes) { return hipMallocHost(address, bytes); }

// On AMD's platform, hipFree and hipHostFree each free both host and device memory, and programs rely on that.
hipError_t hipHostFree(void* address) { return hipFree(address); }

hipError_t hipFreeHost(void* address) { return hipFree(address); }

hipError_t hipHostRegister(void* address, size_t bytes, unsigned int flags) {
  return api([&] {
    need(has_only(flags, hipHostRegisterPortable | hipHostRegisterMapped | hipHostRegisterIoMemory |
                             hipHostRegisterReadOnly | hipExtHostRegisterUncached));
    need(address != nullptr && is_mapped(address, bytes));
    refuse_unsafe_during_capture();
    register_host_memory(current_device(), address, bytes, flags);
  });
}

hipError_t hipHostUnregister(void* address) {
  return api([&] {
    need(address != nullptr);
    const auto allocation = known_memory(address, hipErrorHostMemoryNotRegistered);
    need(allocation->kind == MemoryKind::registered && allocation->address == address, hipErrorHostMemoryNotRegistered);
    wait_and_release(allocation);
  });
}

hipError_t hipHostGetDevicePointer(void** device_address, void* host_address, unsigned int flags) {
  return api([&] {
    deref(device_address) = nullptr;
    need(flags == 0);
    need(host_memory(host_address)->kind != MemoryKind::registered ||
             current_device().info().features.registered_host_pointers,
         hipErrorNotSupported);
    *device_address = host_address;
  });
}

hipError_t hipHostGetFlags(unsigned int* flags, void* address) {
  return api([&] { deref(flags) = host_memory(address)->flags; });
}
