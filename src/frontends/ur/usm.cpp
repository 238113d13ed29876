// Allocating and freeing USM, at once or in a queue's order.
#include <bit>

#include "core/observer.h"
#include "frontends/ur/enqueue.h"
#include "frontends/ur/pool.h"

namespace heddle::ur {
namespace {

/// Allocates and records a block. `block` arrives with its device and pool, if any. `queue` orders the allocation, or
/// is null if the memory must be usable at once.
void* allocate_block(Context& context, UsmBlock block, MemoryKind kind, size_t size, size_t alignment,
                     heddle::Queue* queue) {
  const bool is_its_own = block.device && (kind == MemoryKind::device || !block.device->core.info().memory_is_host);
  heddle::Device& owner = is_its_own ? block.device->core : context.host_allocator;
  need(size != 0 && size <= owner.info().memory_bytes, UR_RESULT_ERROR_INVALID_USM_SIZE,
       "the size is zero, or larger than the device's memory");
  const Pool::Options options = block.pool ? block.pool->options() : Pool::Options{};
  const auto own_queue =
      block.pool && queue == nullptr ? std::make_unique<heddle::Queue>(owner, QueueKind::non_blocking) : nullptr;
  if (own_queue) queue = own_queue.get();
  if (block.pool && size <= options.largest_block && alignment <= backend::kAllocationAlignment) {
    block.memory = block.pool->core(owner, kind).allocate(size, *queue);
  } else {
    block.memory = allocate(owner, kind, size, {.alignment = alignment});
  }
  if (observer) observer->handed_to_program(*block.memory);
  void* address = block.memory->address;
  if (options.zeroes) queue->submit({make_fill(Location::linear(address), {size}, std::string(1, '\0'))});
  if (options.zeroes && own_queue) own_queue->synchronize();
  const std::lock_guard lock(context.mutex);
  context.blocks.insert_or_assign(address, std::move(block));
  return address;
}

ur_result_t allocate_now(MemoryKind kind, ur_context_handle_t handle, ur_device_handle_t device,
                         const ur_usm_desc_t* desc, ur_usm_pool_handle_t pool, size_t size, void** result) {
  return api([&] {
    const auto context = find<Context>(handle);
    UsmBlock block;
    if (kind != MemoryKind::pinned) block.device = context->member(device);
    if (pool != nullptr) block.pool = Pool::in(*context, pool);
    need_pointers(result);
    const uint32_t alignment = desc != nullptr ? desc->align : 0;
    if (desc != nullptr) need_flags(desc->hints, UR_USM_ADVICE_FLAGS_MASK);
    need(alignment == 0 || std::has_single_bit(alignment), UR_RESULT_ERROR_INVALID_VALUE,
         "the alignment is not a power of two");
    *result = allocate_block(*context, std::move(block), kind, size, alignment, nullptr);
  });
}

ur_result_t allocate_in_order(MemoryKind kind, ur_command_t type, ur_queue_handle_t queue, ur_usm_pool_handle_t pool,
                              size_t size, const ur_exp_async_usm_alloc_properties_t* properties,
                              const Ordering& ordering, void** result) {
  return enqueue(queue, type, ordering, [&](const Queue& site) {
    need_pointers(result);
    if (properties != nullptr) need_flags(properties->flags, UR_EXP_ASYNC_USM_ALLOC_FLAGS_MASK);
    UsmBlock block{.device = kind != MemoryKind::pinned ? site.device : nullptr,
                   .pool = pool != nullptr ? Pool::in(*site.context, pool)
                                           : Pool::of_device(site.context, site.device->core, &DevicePools::current)};
    // It is not yet known which stream of an out-of-order queue will use the memory, so allocate it at once.
    heddle::Queue* stream = site.tasks->is_out_of_order() ? nullptr : &site.tasks->first_stream();
    *result = allocate_block(*site.context, std::move(block), kind, size, 0, stream);
    return Work{};
  });
}

ur_usm_type_t type_of(const Allocation* memory) {
  if (memory == nullptr) return UR_USM_TYPE_UNKNOWN;
  if (memory->kind == MemoryKind::device) return UR_USM_TYPE_DEVICE;
  return memory->kind == MemoryKind::managed ? UR_USM_TYPE_SHARED : UR_USM_TYPE_HOST;
}

/// The allocation that contains `address`. This also finds memory that the context did not allocate, such as HIP's.
UsmBlock block_at(Context& context, const void* address) {
  const auto memory = find_allocation(address);
  if (!memory) return {};
  const std::lock_guard lock(context.mutex);
  if (const auto found = context.blocks.find(memory->address); found != context.blocks.end()) return found->second;
  return {memory, type_of(memory.get()) != UR_USM_TYPE_HOST ? root_devices()[memory->device->index()] : nullptr};
}

}  // namespace

extern "C" {

ur_result_t urUSMHostAlloc(ur_context_handle_t context, const ur_usm_desc_t* desc, ur_usm_pool_handle_t pool,
                           size_t size, void** result) {
  return allocate_now(MemoryKind::pinned, context, nullptr, desc, pool, size, result);
}

ur_result_t urUSMDeviceAlloc(ur_context_handle_t context, ur_device_handle_t device, const ur_usm_desc_t* desc,
                             ur_usm_pool_handle_t pool, size_t size, void** result) {
  return allocate_now(MemoryKind::device, context, device, desc, pool, size, result);
}

ur_result_t urUSMSharedAlloc(ur_context_handle_t context, ur_device_handle_t device, const ur_usm_desc_t* desc,
                             ur_usm_pool_handle_t pool, size_t size, void** result) {
  return allocate_now(MemoryKind::managed, context, device, desc, pool, size, result);
}

ur_result_t urUSMFree(ur_context_handle_t handle, void* address) {
  return api([&] {
    const auto context = find<Context>(handle);
    need_pointers(address);
    const UsmBlock block = context->take_block(address);
    context->synchronize();
    free_now(block.memory);
  });
}

ur_result_t urUSMGetMemAllocInfo(ur_context_handle_t handle, const void* address, ur_usm_alloc_info_t query,
                                 size_t capacity, void* value, size_t* size) {
  return api([&] {
    const auto context = find<Context>(handle);
    need_pointers(address);
    const Answer answer(capacity, value, size);
    need_at_most(query, UR_USM_ALLOC_INFO_POOL);
    const UsmBlock block = block_at(*context, address);
    if (query == UR_USM_ALLOC_INFO_TYPE) return answer.give<ur_usm_type_t>(type_of(block.memory.get()));
    need(block.memory != nullptr, UR_RESULT_ERROR_INVALID_VALUE, "the address is in no allocation");
    switch (query) {
      case UR_USM_ALLOC_INFO_BASE_PTR:
        return answer.give<void*>(block.memory->address);
      case UR_USM_ALLOC_INFO_SIZE:
        return answer.give<size_t>(block.memory->size);
      case UR_USM_ALLOC_INFO_DEVICE:
        return answer.give<ur_device_handle_t>(lend(block.device));
      default:
        return answer.give<ur_usm_pool_handle_t>(lend(block.pool));
    }
  });
}

ur_result_t urEnqueueUSMDeviceAllocExp(ur_queue_handle_t queue, ur_usm_pool_handle_t pool, size_t size,
                                       const ur_exp_async_usm_alloc_properties_t* properties, uint32_t count,
                                       const ur_event_handle_t* list, void** result, ur_event_handle_t* event) {
  return allocate_in_order(MemoryKind::device, UR_COMMAND_ENQUEUE_USM_DEVICE_ALLOC_EXP, queue, pool, size, properties,
                           {count, list, event}, result);
}

ur_result_t urEnqueueUSMSharedAllocExp(ur_queue_handle_t queue, ur_usm_pool_handle_t pool, size_t size,
                                       const ur_exp_async_usm_alloc_properties_t* properties, uint32_t count,
                                       const ur_event_handle_t* list, void** result, ur_event_handle_t* event) {
  return allocate_in_order(MemoryKind::managed, UR_COMMAND_ENQUEUE_USM_SHARED_ALLOC_EXP, queue, pool, size, properties,
                           {count, list, event}, result);
}

ur_result_t urEnqueueUSMHostAllocExp(ur_queue_handle_t queue, ur_usm_pool_handle_t pool, size_t size,
                                     const ur_exp_async_usm_alloc_properties_t* properties, uint32_t count,
                                     const ur_event_handle_t* list, void** result, ur_event_handle_t* event) {
  return allocate_in_order(MemoryKind::pinned, UR_COMMAND_ENQUEUE_USM_HOST_ALLOC_EXP, queue, pool, size, properties,
                           {count, list, event}, result);
}

ur_result_t urEnqueueUSMFreeExp(ur_queue_handle_t queue, ur_usm_pool_handle_t pool, void* address, uint32_t count,
                                const ur_event_handle_t* list, ur_event_handle_t* event) {
  return enqueue(queue, UR_COMMAND_ENQUEUE_USM_FREE_EXP, {count, list, event}, [&](const Site& site) {
    need_pointers(address);
    if (pool != nullptr) Pool::in(*site.context, pool);
    return Work{.finish = [memory = site.context->take_block(address).memory](heddle::Queue& core) {
      free_in_order(memory, core);
    }};
  });
}

}  // extern "C"
}  // namespace heddle::ur
