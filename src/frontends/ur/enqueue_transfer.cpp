// Copies and fills on a queue.
#include "frontends/ur/enqueue.h"
#include "frontends/ur/transfer.h"

namespace heddle::ur {
extern "C" {

ur_result_t urEnqueueMemBufferRead(ur_queue_handle_t queue, ur_mem_handle_t buffer, bool blocking, size_t offset,
                                   size_t size, void* to, uint32_t count, const ur_event_handle_t* list,
                                   ur_event_handle_t* event) {
  return enqueue(queue, UR_COMMAND_MEM_BUFFER_READ, {count, list, event, blocking}, [&](const Site& site) {
    return copy_bytes(site, End::at(to), End::in_buffer(buffer, {offset}), size);
  });
}

ur_result_t urEnqueueMemBufferWrite(ur_queue_handle_t queue, ur_mem_handle_t buffer, bool blocking, size_t offset,
                                    size_t size, const void* from, uint32_t count, const ur_event_handle_t* list,
                                    ur_event_handle_t* event) {
  return enqueue(queue, UR_COMMAND_MEM_BUFFER_WRITE, {count, list, event, blocking}, [&](const Site& site) {
    return copy_bytes(site, End::in_buffer(buffer, {offset}), End::at(from), size);
  });
}

ur_result_t urEnqueueMemBufferCopy(ur_queue_handle_t queue, ur_mem_handle_t from, ur_mem_handle_t to,
                                   size_t from_offset, size_t to_offset, size_t size, uint32_t count,
                                   const ur_event_handle_t* list, ur_event_handle_t* event) {
  return enqueue(queue, UR_COMMAND_MEM_BUFFER_COPY, {count, list, event}, [&](const Site& site) {
    return copy_bytes(site, End::in_buffer(to, {to_offset}), End::in_buffer(from, {from_offset}), size);
  });
}

ur_result_t urEnqueueMemBufferReadRect(ur_queue_handle_t queue, ur_mem_handle_t buffer, bool blocking,
                                       ur_rect_offset_t buffer_origin, ur_rect_offset_t host_origin,
                                       ur_rect_region_t region, size_t buffer_row_pitch, size_t buffer_slice_pitch,
                                       size_t host_row_pitch, size_t host_slice_pitch, void* host, uint32_t count,
                                       const ur_event_handle_t* list, ur_event_handle_t* event) {
  return enqueue(queue, UR_COMMAND_MEM_BUFFER_READ_RECT, {count, list, event, blocking}, [&](const Site& site) {
    return copy_box(site, End::at(host, host_origin, host_row_pitch, host_slice_pitch),
                    End::in_buffer(buffer, buffer_origin, buffer_row_pitch, buffer_slice_pitch), region);
  });
}

ur_result_t urEnqueueMemBufferWriteRect(ur_queue_handle_t queue, ur_mem_handle_t buffer, bool blocking,
                                        ur_rect_offset_t buffer_origin, ur_rect_offset_t host_origin,
                                        ur_rect_region_t region, size_t buffer_row_pitch, size_t buffer_slice_pitch,
                                        size_t host_row_pitch, size_t host_slice_pitch, void* host, uint32_t count,
                                        const ur_event_handle_t* list, ur_event_handle_t* event) {
  return enqueue(queue, UR_COMMAND_MEM_BUFFER_WRITE_RECT, {count, list, event, blocking}, [&](const Site& site) {
    return copy_box(site, End::in_buffer(buffer, buffer_origin, buffer_row_pitch, buffer_slice_pitch),
                    End::at(host, host_origin, host_row_pitch, host_slice_pitch), region);
  });
}

ur_result_t urEnqueueMemBufferCopyRect(ur_queue_handle_t queue, ur_mem_handle_t from, ur_mem_handle_t to,
                                       ur_rect_offset_t from_origin, ur_rect_offset_t to_origin,
                                       ur_rect_region_t region, size_t from_row_pitch, size_t from_slice_pitch,
                                       size_t to_row_pitch, size_t to_slice_pitch, uint32_t count,
                                       const ur_event_handle_t* list, ur_event_handle_t* event) {
  return enqueue(queue, UR_COMMAND_MEM_BUFFER_COPY_RECT, {count, list, event}, [&](const Site& site) {
    return copy_box(site, End::in_buffer(to, to_origin, to_row_pitch, to_slice_pitch),
                    End::in_buffer(from, from_origin, from_row_pitch, from_slice_pitch), region);
  });
}

ur_result_t urEnqueueMemBufferFill(ur_queue_handle_t queue, ur_mem_handle_t buffer, const void* pattern,
                                   size_t pattern_size, size_t offset, size_t size, uint32_t count,
                                   const ur_event_handle_t* list, ur_event_handle_t* event) {
  return enqueue(queue, UR_COMMAND_MEM_BUFFER_FILL, {count, list, event}, [&](const Site& site) {
    return fill_bytes(site, End::in_buffer(buffer, {offset}), size, pattern, pattern_size);
  });
}

ur_result_t urEnqueueUSMMemcpy(ur_queue_handle_t queue, bool blocking, void* to, const void* from, size_t size,
                               uint32_t count, const ur_event_handle_t* list, ur_event_handle_t* event) {
  return enqueue(queue, UR_COMMAND_USM_MEMCPY, {count, list, event, blocking},
                 [&](const Site& site) { return copy_bytes(site, End::at(to), End::at(from), size); });
}

ur_result_t urEnqueueUSMMemcpy2D(ur_queue_handle_t queue, bool blocking, void* to, size_t to_pitch, const void* from,
                                 size_t from_pitch, size_t width, size_t height, uint32_t count,
                                 const ur_event_handle_t* list, ur_event_handle_t* event) {
  return enqueue(queue, UR_COMMAND_USM_MEMCPY_2D, {count, list, event, blocking},
                 [&](const Site& site) { return copy_rows(site, to, to_pitch, from, from_pitch, width, height); });
}

ur_result_t urEnqueueUSMFill(ur_queue_handle_t queue, void* to, size_t pattern_size, const void* pattern, size_t size,
                             uint32_t count, const ur_event_handle_t* list, ur_event_handle_t* event) {
  return enqueue(queue, UR_COMMAND_USM_FILL, {count, list, event},
                 [&](const Site& site) { return fill_bytes(site, End::at(to), size, pattern, pattern_size); });
}

ur_result_t urEnqueueUSMFill2D(ur_queue_handle_t queue, void* to, size_t pitch, size_t pattern_size,
                               const void* pattern, size_t width, size_t height, uint32_t count,
                               const ur_event_handle_t* list, ur_event_handle_t* event) {
  return enqueue(queue, UR_COMMAND_USM_FILL_2D, {count, list, event},
                 [&](const Site& site) { return fill_rows(site, to, pitch, width, height, pattern, pattern_size); });
}

ur_result_t urEnqueueUSMPrefetch(ur_queue_handle_t queue, const void* address, size_t size,
                                 ur_usm_migration_flags_t flags, uint32_t count, const ur_event_handle_t* list,
                                 ur_event_handle_t* event) {
  return enqueue(queue, UR_COMMAND_USM_PREFETCH, {count, list, event},
                 [&](const Site& site) { return prefetch(site, address, size, flags); });
}

ur_result_t urEnqueueUSMAdvise(ur_queue_handle_t queue, const void* address, size_t size, ur_usm_advice_flags_t advice,
                               ur_event_handle_t* event) {
  return enqueue(queue, UR_COMMAND_USM_ADVISE, {.event = event},
                 [&](const Site& site) { return give_advice(site, address, size, advice); });
}

}  // extern "C"
}  // namespace heddle::ur
