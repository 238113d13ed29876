// Queries about pointers and symbols.
#include <cstring>

#include "frontends/hip/address/allocation.h"
#include "frontends/hip/address/registration.h"
#include "frontends/hip/address/virtual_memory.h"
#include "frontends/hip/device/device.h"
#include "frontends/hip/image/array.h"

using namespace heddle;
using namespace heddle::hip;

namespace {

template <class T>
void store(void* to, T value) {
  std::memcpy(to, &value, sizeof value);
}

hipPointerAttribute_t describe(const void* address) {
  const auto allocation = find_memory(address);
  if (allocation == nullptr) return {.type = hipMemoryTypeUnregistered, .device = hipInvalidDeviceId};
  const bool is_device = allocation->kind == MemoryKind::device;
  const bool is_managed = allocation->kind == MemoryKind::managed;
  return {
      .type = is_device ? hipMemoryTypeDevice : (is_managed ? hipMemoryTypeManaged : hipMemoryTypeHost),
      .device = static_cast<int>(allocation->device->index()),
      .devicePointer = const_cast<void*>(address),
      .hostPointer = is_device ? nullptr : const_cast<void*>(address),
      .isManaged = is_managed,
      .allocationFlags = allocation->flags,
  };
}

/// Each value is stored with the size that AMD's runtime uses for it.
hipError_t read_attribute(void* value, hipPointer_attribute attribute, const Allocation& allocation, void* address) {
  const hipPointerAttribute_t pointer = describe(address);
  switch (attribute) {
    case HIP_POINTER_ATTRIBUTE_MEMORY_TYPE:
      store(value, pointer.type);
      break;
    case HIP_POINTER_ATTRIBUTE_DEVICE_POINTER:
      store(value, address);
      break;
    case HIP_POINTER_ATTRIBUTE_HOST_POINTER:
      store(value, pointer.hostPointer);
      return pointer.hostPointer == nullptr ? hipErrorInvalidValue : hipSuccess;
    case HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS:
      store(value, has_synchronous_transfers(&allocation));
      break;
    case HIP_POINTER_ATTRIBUTE_BUFFER_ID:
      store(value, static_cast<uint32_t>(allocation.id));
      break;
    case HIP_POINTER_ATTRIBUTE_IS_MANAGED:
      store(value, pointer.isManaged != 0);
      break;
    case HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
      store(value, pointer.device);
      break;
    case HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR:
      store(value, allocation.address);
      break;
    case HIP_POINTER_ATTRIBUTE_RANGE_SIZE:
      store(value, static_cast<uint32_t>(allocation.size));
      break;
    case HIP_POINTER_ATTRIBUTE_MAPPED:
      store(value, true);
      break;
    case HIP_POINTER_ATTRIBUTE_ACCESS_FLAGS:
      store<uint32_t>(value, hipMemAccessFlagsProtReadWrite);
      break;
    case HIP_POINTER_ATTRIBUTE_CONTEXT:
    case HIP_POINTER_ATTRIBUTE_P2P_TOKENS:
    case HIP_POINTER_ATTRIBUTE_IS_LEGACY_HIP_IPC_CAPABLE:
    case HIP_POINTER_ATTRIBUTE_ALLOWED_HANDLE_TYPES:
    case HIP_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE:
    case HIP_POINTER_ATTRIBUTE_MEMPOOL_HANDLE:
      return hipErrorNotSupported;
    default:
      return hipErrorInvalidValue;
  }
  return hipSuccess;
}

/// The attributes of an address in no known allocation. An array's handle differs only in its memory type.
void store_default(void* value, hipPointer_attribute attribute, const void* address) {
  switch (attribute) {
    case HIP_POINTER_ATTRIBUTE_MEMORY_TYPE:
      return store(value, is_array(address) ? hipMemoryTypeArray : hipMemoryTypeUnregistered);
    case HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
      return store(value, hipInvalidDeviceId);
    case HIP_POINTER_ATTRIBUTE_DEVICE_POINTER:
    case HIP_POINTER_ATTRIBUTE_HOST_POINTER:
    case HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR:
      return store<void*>(value, nullptr);
    case HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS:
    case HIP_POINTER_ATTRIBUTE_IS_MANAGED:
    case HIP_POINTER_ATTRIBUTE_MAPPED:
      return store(value, false);
    case HIP_POINTER_ATTRIBUTE_BUFFER_ID:
    case HIP_POINTER_ATTRIBUTE_RANGE_SIZE:
    case HIP_POINTER_ATTRIBUTE_ACCESS_FLAGS:
      return store<uint32_t>(value, 0);
    default:
      return;
  }
}

}  // namespace

hipError_t hipPointerGetAttributes(hipPointerAttribute_t* attributes, const void* address) {
  return api([&] { deref(attributes) = describe(address); });
}

hipError_t hipPointerGetAttribute(void* value, hipPointer_attribute attribute, hipDeviceptr_t address) {
  return api([&] {
    need(value != nullptr);
    if (attribute != HIP_POINTER_ATTRIBUTE_MEMORY_TYPE || !is_array(address))
      return read_attribute(value, attribute, *known_memory(address), address);
    store(value, hipMemoryTypeArray);
    return hipSuccess;
  });
}

// Unlike hipPointerGetAttribute, this succeeds for any pointer, and leaves unsupported attributes unwritten.
hipError_t hipDrvPointerGetAttributes(unsigned int count, hipPointer_attribute* attributes, void** values,
                                      hipDeviceptr_t address) {
  return api([&] {
    need(count > 0 && attributes != nullptr && values != nullptr && address != nullptr);
    const auto allocation = find_memory(address);
    for (unsigned i = 0; i < count; ++i) {
      need(values[i] != nullptr);
      if (allocation != nullptr) {
        read_attribute(values[i], attributes[i], *allocation, address);
      } else {
        store_default(values[i], attributes[i], address);
      }
    }
  });
}

hipError_t hipPointerSetAttribute(const void* value, hipPointer_attribute attribute, hipDeviceptr_t address) {
  return api([&] {
    need(value != nullptr && address != nullptr && attribute == HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS);
    // Programs pass a bool or an int. Reading only the first byte works for both.
    notes_of(*known_memory(address, hipErrorInvalidDevicePointer))->has_synchronous_transfers =
        *static_cast<const char*>(value) != 0;
  });
}

hipError_t hipMemGetAddressRange(hipDeviceptr_t* base, size_t* bytes, hipDeviceptr_t address) {
  return api([&] {
    const auto allocation = known_memory(address, hipErrorNotFound);
    offer(base, allocation->address);
    offer(bytes, allocation->size);
  });
}

hipError_t hipMemPtrGetInfo(void* address, size_t* bytes) {
  return api([&] { deref(bytes) = address == nullptr ? 0 : known_memory(address)->size; });
}

hipError_t hipGetSymbolAddress(void** address, const void* symbol) {
  return api([&] {
    need(address != nullptr);
    *address = find_variable(symbol, current_device())->address;
  });
}

hipError_t hipGetSymbolSize(size_t* bytes, const void* symbol) {
  return api([&] {
    need(bytes != nullptr);
    *bytes = find_variable(symbol, current_device())->size;
  });
}
