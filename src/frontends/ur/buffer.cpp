// Buffers, and the calls that buffers and images share.
#include <bit>

#include "core/queue/task_queue.h"
#include "frontends/ur/memory.h"

namespace heddle::ur {
namespace {

constexpr uint32_t kAccessFlags = UR_MEM_FLAG_READ_WRITE | UR_MEM_FLAG_WRITE_ONLY | UR_MEM_FLAG_READ_ONLY;

std::shared_ptr<Contents> contents_for(const Context& context, ur_mem_flags_t flags, size_t size, void* host) {
  if ((flags & UR_MEM_FLAG_USE_HOST_POINTER) != 0) return std::make_shared<Contents>(context, size, host);
  std::shared_ptr<Contents> contents;
  if ((flags & UR_MEM_FLAG_ALLOC_HOST_POINTER) != 0) {
    const auto pinned = allocate(context.host_allocator, MemoryKind::pinned, size);
    contents = std::make_shared<Contents>(context, size, pinned->address, pinned);
  } else {
    contents = std::make_shared<Contents>(context, size);
  }
  if (host != nullptr) contents->storage().initialize(*context.cores.front(), Location::linear(host));
  return contents;
}

ur_mem_flags_t flags_of_part(ur_mem_flags_t whole, ur_mem_flags_t flags) {
  const uint32_t limit = whole & (UR_MEM_FLAG_WRITE_ONLY | UR_MEM_FLAG_READ_ONLY);
  if (flags == 0) return whole & kAccessFlags;
  need(std::has_single_bit(flags) && (flags & kAccessFlags) != 0 && (limit == 0 || flags == limit),
       UR_RESULT_ERROR_INVALID_VALUE, "a sub-buffer's flags can only narrow its buffer's access");
  return flags;
}

}  // namespace

void check_memory_flags(ur_mem_flags_t flags, const void* host) {
  need_flags(flags, UR_MEM_FLAGS_MASK);
  const bool wants_host = (flags & (UR_MEM_FLAG_USE_HOST_POINTER | UR_MEM_FLAG_ALLOC_COPY_HOST_POINTER)) != 0;
  need(wants_host == (host != nullptr), UR_RESULT_ERROR_INVALID_HOST_PTR, "the flags and the host pointer disagree");
}

extern "C" {

ur_result_t urMemBufferCreate(ur_context_handle_t handle, ur_mem_flags_t flags, size_t size,
                              const ur_buffer_properties_t* properties, ur_mem_handle_t* buffer) {
  return api([&] {
    const auto context = find<Context>(handle);
    need_pointers(buffer);
    need_flags(flags, UR_MEM_FLAGS_MASK);
    need(size != 0, UR_RESULT_ERROR_INVALID_BUFFER_SIZE, "a buffer cannot be empty");
    void* host = properties != nullptr ? properties->pHost : nullptr;
    check_memory_flags(flags, host);
    need(size <= context->cores.front()->info().memory_bytes, UR_RESULT_ERROR_INVALID_BUFFER_SIZE,
         "the buffer is larger than the device's memory");
    *buffer = publish(std::make_shared<Buffer>(context, flags, contents_for(*context, flags, size, host), size));
  });
}

ur_result_t urMemBufferPartition(ur_mem_handle_t handle, ur_mem_flags_t flags, ur_buffer_create_type_t type,
                                 const ur_buffer_region_t* region, ur_mem_handle_t* result) {
  return api([&] {
    const auto whole = find<Buffer>(handle);
    need_pointers(region, result);
    need_flags(flags, UR_MEM_FLAGS_MASK);
    need_at_most(type, UR_BUFFER_CREATE_TYPE_REGION);
    need(!whole->is_part, Memory::kInvalid, "a sub-buffer cannot be partitioned");
    need(region->size != 0 && region->size <= whole->size && region->origin <= whole->size - region->size,
         UR_RESULT_ERROR_INVALID_BUFFER_SIZE, "the region is empty or leaves the buffer");
    const auto part =
        std::make_shared<Buffer>(whole->context, flags_of_part(whole->flags, flags), whole->contents, region->size);
    part->origin = region->origin;
    part->is_part = true;
    *result = publish(part);
  });
}

ur_result_t urMemRetain(ur_mem_handle_t memory) { return retain<Memory>(memory); }
ur_result_t urMemRelease(ur_mem_handle_t memory) { return release<Memory>(memory); }

ur_result_t urMemGetInfo(ur_mem_handle_t handle, ur_mem_info_t query, size_t capacity, void* value, size_t* size) {
  return api([&] {
    const auto memory = find<Memory>(handle);
    const Answer answer(capacity, value, size);
    switch (query) {
      case UR_MEM_INFO_SIZE:
        return answer.give<size_t>(memory->size);
      case UR_MEM_INFO_CONTEXT:
        return answer.give<ur_context_handle_t>(lend(memory->context));
      case UR_MEM_INFO_REFERENCE_COUNT:
        return answer.give<uint32_t>(memory->references());
      default:
        refuse_enumerator();
    }
  });
}

// A buffer's native handle is its address on the device. The latest contents are there when this call returns.
ur_result_t urMemGetNativeHandle(ur_mem_handle_t handle, ur_device_handle_t device, ur_native_handle_t* native) {
  return api([&] {
    const auto memory = find<Memory>(handle);
    need_pointers(native);
    Context& context = *memory->context;
    heddle::Device& core = device != nullptr ? context.member(device)->core : *context.cores.front();
    const auto* buffer = dynamic_cast<const Buffer*>(memory.get());
    if (buffer == nullptr) return offer(native, memory->handle());
    if (buffer->contents->can_move()) {
      Work work;
      buffer->contents->add_use(work, core, true);
      const auto task = std::make_shared<Task>(std::make_shared<TaskQueue>(core, TaskQueueOptions{}), DeviceWork{});
      declare_uses(work.uses, task);
      task->schedule(true);
      task->wait();
    }
    *native = reinterpret_cast<ur_native_handle_t>(buffer->address_on(core));
  });
}

ur_result_t urMemBufferCreateWithNativeHandle(ur_native_handle_t native, ur_context_handle_t handle,
                                              const ur_mem_native_properties_t* properties, ur_mem_handle_t* buffer) {
  return api([&] {
    const auto context = find<Context>(handle);
    need_pointers(buffer);
    auto* address = reinterpret_cast<std::byte*>(native);
    const auto memory = find_allocation(address);
    need(memory != nullptr, UR_RESULT_ERROR_INVALID_VALUE, "the address is in no allocation that Heddle made");
    const size_t size = memory->address + memory->size - address;
    const bool is_owned = properties != nullptr && properties->isNativeHandleOwned;
    const auto owned = is_owned ? context->take_block(address).memory : nullptr;
    const auto contents = std::make_shared<Contents>(*context, size, address, owned);
    *buffer = publish(std::make_shared<Buffer>(context, UR_MEM_FLAG_READ_WRITE, contents, size));
  });
}

}  // extern "C"
}  // namespace heddle::ur
