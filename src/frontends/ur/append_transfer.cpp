// Copies and fills in a command buffer.
#include "frontends/ur/command_buffer.h"
#include "frontends/ur/transfer.h"

namespace heddle::ur {
extern "C" {

ur_result_t urCommandBufferAppendMemBufferReadExp(ur_exp_command_buffer_handle_t commands, ur_mem_handle_t buffer,
                                                  size_t offset, size_t size, void* to,
                                                  HEDDLE_UR_PLACEMENT_PARAMETERS) {
  return append(commands, HEDDLE_UR_PLACEMENT, [&](const Site& site) {
    return copy_bytes(site, End::at(to), End::in_buffer(buffer, {offset}), size);
  });
}

ur_result_t urCommandBufferAppendMemBufferWriteExp(ur_exp_command_buffer_handle_t commands, ur_mem_handle_t buffer,
                                                   size_t offset, size_t size, const void* from,
                                                   HEDDLE_UR_PLACEMENT_PARAMETERS) {
  return append(commands, HEDDLE_UR_PLACEMENT, [&](const Site& site) {
    return copy_bytes(site, End::in_buffer(buffer, {offset}), End::at(from), size);
  });
}

ur_result_t urCommandBufferAppendMemBufferCopyExp(ur_exp_command_buffer_handle_t commands, ur_mem_handle_t from,
                                                  ur_mem_handle_t to, size_t from_offset, size_t to_offset, size_t size,
                                                  HEDDLE_UR_PLACEMENT_PARAMETERS) {
  return append(commands, HEDDLE_UR_PLACEMENT, [&](const Site& site) {
    return copy_bytes(site, End::in_buffer(to, {to_offset}), End::in_buffer(from, {from_offset}), size);
  });
}

ur_result_t urCommandBufferAppendMemBufferReadRectExp(ur_exp_command_buffer_handle_t commands, ur_mem_handle_t buffer,
                                                      ur_rect_offset_t buffer_origin, ur_rect_offset_t host_origin,
                                                      ur_rect_region_t region, size_t buffer_row_pitch,
                                                      size_t buffer_slice_pitch, size_t host_row_pitch,
                                                      size_t host_slice_pitch, void* host,
                                                      HEDDLE_UR_PLACEMENT_PARAMETERS) {
  return append(commands, HEDDLE_UR_PLACEMENT, [&](const Site& site) {
    return copy_box(site, End::at(host, host_origin, host_row_pitch, host_slice_pitch),
                    End::in_buffer(buffer, buffer_origin, buffer_row_pitch, buffer_slice_pitch), region);
  });
}

ur_result_t urCommandBufferAppendMemBufferWriteRectExp(ur_exp_command_buffer_handle_t commands, ur_mem_handle_t buffer,
                                                       ur_rect_offset_t buffer_origin, ur_rect_offset_t host_origin,
                                                       ur_rect_region_t region, size_t buffer_row_pitch,
                                                       size_t buffer_slice_pitch, size_t host_row_pitch,
                                                       size_t host_slice_pitch, void* host,
                                                       HEDDLE_UR_PLACEMENT_PARAMETERS) {
  return append(commands, HEDDLE_UR_PLACEMENT, [&](const Site& site) {
    return copy_box(site, End::in_buffer(buffer, buffer_origin, buffer_row_pitch, buffer_slice_pitch),
                    End::at(host, host_origin, host_row_pitch, host_slice_pitch), region);
  });
}

ur_result_t urCommandBufferAppendMemBufferCopyRectExp(ur_exp_command_buffer_handle_t commands, ur_mem_handle_t from,
                                                      ur_mem_handle_t to, ur_rect_offset_t from_origin,
                                                      ur_rect_offset_t to_origin, ur_rect_region_t region,
                                                      size_t from_row_pitch, size_t from_slice_pitch,
                                                      size_t to_row_pitch, size_t to_slice_pitch,
                                                      HEDDLE_UR_PLACEMENT_PARAMETERS) {
  return append(commands, HEDDLE_UR_PLACEMENT, [&](const Site& site) {
    return copy_box(site, End::in_buffer(to, to_origin, to_row_pitch, to_slice_pitch),
                    End::in_buffer(from, from_origin, from_row_pitch, from_slice_pitch), region);
  });
}

ur_result_t urCommandBufferAppendMemBufferFillExp(ur_exp_command_buffer_handle_t commands, ur_mem_handle_t buffer,
                                                  const void* pattern, size_t pattern_size, size_t offset, size_t size,
                                                  HEDDLE_UR_PLACEMENT_PARAMETERS) {
  return append(commands, HEDDLE_UR_PLACEMENT, [&](const Site& site) {
    return fill_bytes(site, End::in_buffer(buffer, {offset}), size, pattern, pattern_size);
  });
}

ur_result_t urCommandBufferAppendUSMMemcpyExp(ur_exp_command_buffer_handle_t commands, void* to, const void* from,
                                              size_t size, HEDDLE_UR_PLACEMENT_PARAMETERS) {
  return append(commands, HEDDLE_UR_PLACEMENT,
                [&](const Site& site) { return copy_bytes(site, End::at(to), End::at(from), size); });
}

ur_result_t urCommandBufferAppendUSMFillExp(ur_exp_command_buffer_handle_t commands, void* to, const void* pattern,
                                            size_t pattern_size, size_t size, HEDDLE_UR_PLACEMENT_PARAMETERS) {
  return append(commands, HEDDLE_UR_PLACEMENT,
                [&](const Site& site) { return fill_bytes(site, End::at(to), size, pattern, pattern_size); });
}

ur_result_t urCommandBufferAppendUSMPrefetchExp(ur_exp_command_buffer_handle_t commands, const void* address,
                                                size_t size, ur_usm_migration_flags_t flags,
                                                HEDDLE_UR_PLACEMENT_PARAMETERS) {
  return append(commands, HEDDLE_UR_PLACEMENT, [&](const Site& site) { return prefetch(site, address, size, flags); });
}

ur_result_t urCommandBufferAppendUSMAdviseExp(ur_exp_command_buffer_handle_t commands, const void* address, size_t size,
                                              ur_usm_advice_flags_t advice, HEDDLE_UR_PLACEMENT_PARAMETERS) {
  return append(commands, HEDDLE_UR_PLACEMENT,
                [&](const Site& site) { return give_advice(site, address, size, advice); });
}

}  // extern "C"
}  // namespace heddle::ur
