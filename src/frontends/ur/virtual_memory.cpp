#include "frontends/ur/context.h"

namespace heddle::ur {
namespace {

struct Physical final : Object {
  using Opaque = ur_physical_mem_handle_t;
  static constexpr ur_result_t kInvalid = UR_RESULT_ERROR_INVALID_MEM_OBJECT;

  std::shared_ptr<Context> context;
  std::shared_ptr<Device> device;
  ur_physical_mem_properties_t properties{UR_STRUCTURE_TYPE_PHYSICAL_MEM_PROPERTIES};
  std::shared_ptr<PhysicalMemory> core;
};

MemoryAccess access_of(ur_virtual_mem_access_flags_t flags) {
  need_flags(flags, UR_VIRTUAL_MEM_ACCESS_FLAGS_MASK);
  if ((flags & UR_VIRTUAL_MEM_ACCESS_FLAG_READ_WRITE) != 0) return MemoryAccess::read_write;
  return (flags & UR_VIRTUAL_MEM_ACCESS_FLAG_READ_ONLY) != 0 ? MemoryAccess::read : MemoryAccess::none;
}

ur_virtual_mem_access_flags_t flags_of(MemoryAccess access) {
  if (access == MemoryAccess::read_write) return UR_VIRTUAL_MEM_ACCESS_FLAG_READ_WRITE;
  return access == MemoryAccess::read ? UR_VIRTUAL_MEM_ACCESS_FLAG_READ_ONLY : UR_VIRTUAL_MEM_ACCESS_FLAG_NONE;
}

/// Waits for the context's devices, and then applies a change to its address space that pending work must not see.
ur_result_t when_idle(ur_context_handle_t handle, const void* start, const auto& change) {
  return api([&] {
    const auto context = find<Context>(handle);
    need_pointers(start);
    context->synchronize();
    change(context->addresses);
  });
}

}  // namespace

extern "C" {

// A context has one address space, so all of its devices have one granularity.
ur_result_t urVirtualMemGranularityGetInfo(ur_context_handle_t handle, ur_device_handle_t device, size_t,
                                           ur_virtual_mem_granularity_info_t query, size_t capacity, void* value,
                                           size_t* size) {
  return api([&] {
    const auto context = find<Context>(handle);
    if (device != nullptr) context->member(device);
    const Answer answer(capacity, value, size);
    need_at_most(query, UR_VIRTUAL_MEM_GRANULARITY_INFO_RECOMMENDED);
    if (query < UR_VIRTUAL_MEM_GRANULARITY_INFO_MINIMUM) refuse_enumerator();
    answer.give<size_t>(mapping_granularity(context->host_allocator));
  });
}

ur_result_t urVirtualMemReserve(ur_context_handle_t handle, const void* hint, size_t size, void** start) {
  return api([&] {
    const auto context = find<Context>(handle);
    need_pointers(start);
    *start = context->addresses.reserve(hint, size);
  });
}

ur_result_t urVirtualMemFree(ur_context_handle_t context, const void* start, size_t size) {
  return when_idle(context, start, [&](AddressSpace& addresses) { addresses.free(start, size); });
}

ur_result_t urVirtualMemMap(ur_context_handle_t handle, const void* start, size_t size, ur_physical_mem_handle_t memory,
                            size_t offset, ur_virtual_mem_access_flags_t flags) {
  return api([&] {
    const auto context = find<Context>(handle);
    const auto physical = find<Physical>(memory);
    need_pointers(start);
    need(physical->context == context, Context::kInvalid, "the physical memory belongs to another context");
    context->addresses.map(start, size, physical->core, offset, access_of(flags));
  });
}

ur_result_t urVirtualMemUnmap(ur_context_handle_t context, const void* start, size_t size) {
  return when_idle(context, start, [&](AddressSpace& addresses) { addresses.unmap(start, size); });
}

ur_result_t urVirtualMemSetAccess(ur_context_handle_t context, const void* start, size_t size,
                                  ur_virtual_mem_access_flags_t flags) {
  return when_idle(context, start,
                   [&](AddressSpace& addresses) { addresses.set_access(start, size, access_of(flags)); });
}

ur_result_t urVirtualMemGetInfo(ur_context_handle_t handle, const void* start, size_t length,
                                ur_virtual_mem_info_t query, size_t capacity, void* value, size_t* size) {
  return api([&] {
    const auto context = find<Context>(handle);
    need_pointers(start);
    const Answer answer(capacity, value, size);
    if (query != UR_VIRTUAL_MEM_INFO_ACCESS_MODE) refuse_enumerator();
    answer.give<ur_virtual_mem_access_flags_t>(flags_of(context->addresses.access(start, length)));
  });
}

ur_result_t urPhysicalMemCreate(ur_context_handle_t context, ur_device_handle_t device, size_t size,
                                const ur_physical_mem_properties_t* properties, ur_physical_mem_handle_t* result) {
  return api([&] {
    const auto physical = std::make_shared<Physical>();
    physical->context = find<Context>(context);
    physical->device = physical->context->member(device);
    need_pointers(result);
    if (properties != nullptr) physical->properties = *properties;
    need_flags(physical->properties.flags, UR_PHYSICAL_MEM_FLAGS_MASK);
    need_size(size % mapping_granularity(physical->context->host_allocator) == 0,
              "the size is not a multiple of the granularity");
    physical->core = std::make_shared<PhysicalMemory>(physical->device->core, size);
    *result = publish(physical);
  });
}

ur_result_t urPhysicalMemRetain(ur_physical_mem_handle_t memory) { return retain<Physical>(memory); }
ur_result_t urPhysicalMemRelease(ur_physical_mem_handle_t memory) { return release<Physical>(memory); }

ur_result_t urPhysicalMemGetInfo(ur_physical_mem_handle_t handle, ur_physical_mem_info_t query, size_t capacity,
                                 void* value, size_t* size) {
  return api([&] {
    const auto physical = find<Physical>(handle);
    const Answer answer(capacity, value, size);
    switch (query) {
      case UR_PHYSICAL_MEM_INFO_CONTEXT:
        return answer.give<ur_context_handle_t>(lend(physical->context));
      case UR_PHYSICAL_MEM_INFO_DEVICE:
        return answer.give<ur_device_handle_t>(lend(physical->device));
      case UR_PHYSICAL_MEM_INFO_SIZE:
        return answer.give<size_t>(physical->core->size());
      case UR_PHYSICAL_MEM_INFO_PROPERTIES:
        return answer.give<ur_physical_mem_properties_t>(physical->properties);
      case UR_PHYSICAL_MEM_INFO_REFERENCE_COUNT:
        return answer.give<uint32_t>(physical->references());
      default:
        refuse_enumerator();
    }
  });
}

}  // extern "C"
}  // namespace heddle::ur
