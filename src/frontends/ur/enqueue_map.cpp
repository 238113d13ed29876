// Mapping buffers into the host's memory.
#include "frontends/ur/enqueue.h"
#include "frontends/ur/memory.h"

namespace heddle::ur {
namespace {

/// The host address at which the program will see the mapped range. A device's replica is used directly only if it is
/// the sole replica, because otherwise a copy from another could overwrite it while it is mapped.
std::byte* choose_view(const Site& site, const Buffer& buffer, Buffer::Mapping& mapping) {
  if (std::byte* home = buffer.contents->host_address()) return home + buffer.origin + mapping.offset;
  if (mapping.device->info().memory_is_host && !buffer.contents->can_move()) {
    return buffer.address_on(*mapping.device) + mapping.offset;
  }
  const auto pinned =
      allocate_owned(site.context->host_allocator, MemoryKind::pinned, std::max<size_t>(mapping.size, 1));
  mapping.staging = pinned;
  return pinned.get();
}

Work exchange(const Buffer& buffer, const Buffer::Mapping& mapping, const void* view, bool writes_buffer) {
  Work work;
  buffer.contents->add_use(work, *mapping.device, writes_buffer);
  const std::byte* replica = buffer.address_on(*mapping.device) + mapping.offset;
  if (replica == view || mapping.size == 0) return work;
  Copy copy = make_copy(Location::linear(view), Location::linear(replica), {mapping.size});
  if (writes_buffer) std::swap(copy.to, copy.from);
  work.commands.push_back({std::move(copy)});
  return work;
}

}  // namespace

extern "C" {

ur_result_t urEnqueueMemBufferMap(ur_queue_handle_t queue, ur_mem_handle_t handle, bool blocking, ur_map_flags_t flags,
                                  size_t offset, size_t size, uint32_t count, const ur_event_handle_t* list,
                                  ur_event_handle_t* event, void** result) {
  return enqueue(queue, UR_COMMAND_MEM_BUFFER_MAP, {count, list, event, blocking}, [&](const Site& site) {
    const auto buffer = find_memory<Buffer>(site, handle);
    need_pointers(result);
    need_flags(flags, UR_MAP_FLAGS_MASK);
    need_size(checked_add(offset, size) <= buffer->size, "the range leaves the buffer");
    Buffer::Mapping mapping{&site.device->core, offset, size, flags != UR_MAP_FLAG_READ};
    std::byte* view = choose_view(site, *buffer, mapping);
    Work work = exchange(*buffer, mapping, view, false);
    if (flags == UR_MAP_FLAG_WRITE_INVALIDATE_REGION) work.commands.clear();
    const std::lock_guard lock(buffer->mappings_mutex);
    buffer->mappings.emplace(view, std::move(mapping));
    *result = view;
    return work;
  });
}

ur_result_t urEnqueueMemUnmap(ur_queue_handle_t queue, ur_mem_handle_t handle, void* view, uint32_t count,
                              const ur_event_handle_t* list, ur_event_handle_t* event) {
  return enqueue(queue, UR_COMMAND_MEM_UNMAP, {count, list, event}, [&](const Site& site) {
    const auto buffer = find_memory<Buffer>(site, handle);
    need_pointers(view);
    std::unique_lock lock(buffer->mappings_mutex);
    const auto entry = buffer->mappings.extract(view);
    lock.unlock();
    need(!entry.empty(), UR_RESULT_ERROR_INVALID_VALUE, "the buffer is not mapped at that address");
    const Buffer::Mapping& mapping = entry.mapped();
    Work work = mapping.writes ? exchange(*buffer, mapping, view, true) : Work{};
    if (mapping.staging) work.kept.push_back(mapping.staging);
    return work;
  });
}

}  // extern "C"
}  // namespace heddle::ur
