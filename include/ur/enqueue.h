// Enqueuing commands. Each call waits for the events in its list, and returns an event unless that parameter is null.
#pragma once

#include "usm.h"

typedef enum ur_kernel_launch_property_id_t {
  UR_KERNEL_LAUNCH_PROPERTY_ID_IGNORE = 0,
  UR_KERNEL_LAUNCH_PROPERTY_ID_COOPERATIVE = 1,
  UR_KERNEL_LAUNCH_PROPERTY_ID_CLUSTER_DIMENSION = 2,
  UR_KERNEL_LAUNCH_PROPERTY_ID_WORK_GROUP_MEMORY = 3,
  UR_KERNEL_LAUNCH_PROPERTY_ID_OPPORTUNISTIC_QUEUE_SERIALIZE = 4,
  UR_KERNEL_LAUNCH_PROPERTY_ID_FORCE_UINT32 = 0x7fffffff
} ur_kernel_launch_property_id_t;

typedef union ur_kernel_launch_property_value_t {
  uint32_t clusterDim[3];
  int cooperative;
  size_t workgroup_mem_size;
  int opportunistic_queue_serialize;
} ur_kernel_launch_property_value_t;

typedef struct ur_kernel_launch_property_t {
  ur_kernel_launch_property_id_t id;
  ur_kernel_launch_property_value_t value;
} ur_kernel_launch_property_t;

typedef enum ur_map_flag_t {
  UR_MAP_FLAG_READ = UR_BIT(0),
  UR_MAP_FLAG_WRITE = UR_BIT(1),
  UR_MAP_FLAG_WRITE_INVALIDATE_REGION = UR_BIT(2),
  UR_MAP_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_map_flag_t;
typedef uint32_t ur_map_flags_t;
#define UR_MAP_FLAGS_MASK 0xfffffff8

typedef enum ur_usm_migration_flag_t {
  UR_USM_MIGRATION_FLAG_HOST_TO_DEVICE = UR_BIT(0),
  UR_USM_MIGRATION_FLAG_DEVICE_TO_HOST = UR_BIT(1),
  UR_USM_MIGRATION_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_usm_migration_flag_t;
typedef uint32_t ur_usm_migration_flags_t;
#define UR_USM_MIGRATION_FLAGS_MASK 0xfffffffc

ur_result_t urEnqueueKernelLaunch(ur_queue_handle_t queue, ur_kernel_handle_t kernel, uint32_t work_dim,
                                  const size_t* global_work_offset, const size_t* global_work_size,
                                  const size_t* local_work_size, uint32_t num_props_in_launch_prop_list,
                                  const ur_kernel_launch_property_t* launch_prop_list, uint32_t wait_count,
                                  const ur_event_handle_t* wait_list, ur_event_handle_t* event);
ur_result_t urEnqueueEventsWait(ur_queue_handle_t queue, uint32_t wait_count, const ur_event_handle_t* wait_list,
                                ur_event_handle_t* event);
ur_result_t urEnqueueEventsWaitWithBarrier(ur_queue_handle_t queue, uint32_t wait_count,
                                           const ur_event_handle_t* wait_list, ur_event_handle_t* event);

ur_result_t urEnqueueMemBufferRead(ur_queue_handle_t queue, ur_mem_handle_t buffer, bool blocking_read, size_t offset,
                                   size_t size, void* to, uint32_t wait_count, const ur_event_handle_t* wait_list,
                                   ur_event_handle_t* event);
ur_result_t urEnqueueMemBufferWrite(ur_queue_handle_t queue, ur_mem_handle_t buffer, bool blocking_write, size_t offset,
                                    size_t size, const void* from, uint32_t wait_count,
                                    const ur_event_handle_t* wait_list, ur_event_handle_t* event);
ur_result_t urEnqueueMemBufferReadRect(ur_queue_handle_t queue, ur_mem_handle_t buffer, bool blocking_read,
                                       ur_rect_offset_t buffer_origin, ur_rect_offset_t host_origin,
                                       ur_rect_region_t region, size_t buffer_row_pitch, size_t buffer_slice_pitch,
                                       size_t host_row_pitch, size_t host_slice_pitch, void* to, uint32_t wait_count,
                                       const ur_event_handle_t* wait_list, ur_event_handle_t* event);
ur_result_t urEnqueueMemBufferWriteRect(ur_queue_handle_t queue, ur_mem_handle_t buffer, bool blocking_write,
                                        ur_rect_offset_t buffer_origin, ur_rect_offset_t host_origin,
                                        ur_rect_region_t region, size_t buffer_row_pitch, size_t buffer_slice_pitch,
                                        size_t host_row_pitch, size_t host_slice_pitch, void* from, uint32_t wait_count,
                                        const ur_event_handle_t* wait_list, ur_event_handle_t* event);
ur_result_t urEnqueueMemBufferCopy(ur_queue_handle_t queue, ur_mem_handle_t buffer_src, ur_mem_handle_t buffer_dst,
                                   size_t src_offset, size_t dst_offset, size_t size, uint32_t wait_count,
                                   const ur_event_handle_t* wait_list, ur_event_handle_t* event);
ur_result_t urEnqueueMemBufferCopyRect(ur_queue_handle_t queue, ur_mem_handle_t buffer_src, ur_mem_handle_t buffer_dst,
                                       ur_rect_offset_t src_origin, ur_rect_offset_t dst_origin,
                                       ur_rect_region_t region, size_t src_row_pitch, size_t src_slice_pitch,
                                       size_t dst_row_pitch, size_t dst_slice_pitch, uint32_t wait_count,
                                       const ur_event_handle_t* wait_list, ur_event_handle_t* event);
ur_result_t urEnqueueMemBufferFill(ur_queue_handle_t queue, ur_mem_handle_t buffer, const void* pattern,
                                   size_t pattern_size, size_t offset, size_t size, uint32_t wait_count,
                                   const ur_event_handle_t* wait_list, ur_event_handle_t* event);
ur_result_t urEnqueueMemImageRead(ur_queue_handle_t queue, ur_mem_handle_t image, bool blocking_read,
                                  ur_rect_offset_t origin, ur_rect_region_t region, size_t row_pitch,
                                  size_t slice_pitch, void* to, uint32_t wait_count, const ur_event_handle_t* wait_list,
                                  ur_event_handle_t* event);
ur_result_t urEnqueueMemImageWrite(ur_queue_handle_t queue, ur_mem_handle_t image, bool blocking_write,
                                   ur_rect_offset_t origin, ur_rect_region_t region, size_t row_pitch,
                                   size_t slice_pitch, void* from, uint32_t wait_count,
                                   const ur_event_handle_t* wait_list, ur_event_handle_t* event);
ur_result_t urEnqueueMemImageCopy(ur_queue_handle_t queue, ur_mem_handle_t image_src, ur_mem_handle_t image_dst,
                                  ur_rect_offset_t src_origin, ur_rect_offset_t dst_origin, ur_rect_region_t region,
                                  uint32_t wait_count, const ur_event_handle_t* wait_list, ur_event_handle_t* event);
ur_result_t urEnqueueMemBufferMap(ur_queue_handle_t queue, ur_mem_handle_t buffer, bool blocking_map,
                                  ur_map_flags_t map_flags, size_t offset, size_t size, uint32_t wait_count,
                                  const ur_event_handle_t* wait_list, ur_event_handle_t* event, void** ret_map);
ur_result_t urEnqueueMemUnmap(ur_queue_handle_t queue, ur_mem_handle_t mem, void* mapped_ptr, uint32_t wait_count,
                              const ur_event_handle_t* wait_list, ur_event_handle_t* event);

ur_result_t urEnqueueUSMFill(ur_queue_handle_t queue, void* mem, size_t pattern_size, const void* pattern, size_t size,
                             uint32_t wait_count, const ur_event_handle_t* wait_list, ur_event_handle_t* event);
ur_result_t urEnqueueUSMMemcpy(ur_queue_handle_t queue, bool blocking, void* to, const void* from, size_t size,
                               uint32_t wait_count, const ur_event_handle_t* wait_list, ur_event_handle_t* event);
ur_result_t urEnqueueUSMPrefetch(ur_queue_handle_t queue, const void* mem, size_t size, ur_usm_migration_flags_t flags,
                                 uint32_t wait_count, const ur_event_handle_t* wait_list, ur_event_handle_t* event);
ur_result_t urEnqueueUSMAdvise(ur_queue_handle_t queue, const void* mem, size_t size, ur_usm_advice_flags_t advice,
                               ur_event_handle_t* event);
ur_result_t urEnqueueUSMFill2D(ur_queue_handle_t queue, void* mem, size_t pitch, size_t pattern_size,
                               const void* pattern, size_t width, size_t height, uint32_t wait_count,
                               const ur_event_handle_t* wait_list, ur_event_handle_t* event);
ur_result_t urEnqueueUSMMemcpy2D(ur_queue_handle_t queue, bool blocking, void* to, size_t dst_pitch, const void* from,
                                 size_t src_pitch, size_t width, size_t height, uint32_t wait_count,
                                 const ur_event_handle_t* wait_list, ur_event_handle_t* event);

ur_result_t urEnqueueDeviceGlobalVariableWrite(ur_queue_handle_t queue, ur_program_handle_t program, const char* name,
                                               bool blocking_write, size_t count, size_t offset, const void* from,
                                               uint32_t wait_count, const ur_event_handle_t* wait_list,
                                               ur_event_handle_t* event);
ur_result_t urEnqueueDeviceGlobalVariableRead(ur_queue_handle_t queue, ur_program_handle_t program, const char* name,
                                              bool blocking_read, size_t count, size_t offset, void* to,
                                              uint32_t wait_count, const ur_event_handle_t* wait_list,
                                              ur_event_handle_t* event);
ur_result_t urEnqueueReadHostPipe(ur_queue_handle_t queue, ur_program_handle_t program, const char* pipe_symbol,
                                  bool blocking, void* to, size_t size, uint32_t wait_count,
                                  const ur_event_handle_t* wait_list, ur_event_handle_t* event);
ur_result_t urEnqueueWriteHostPipe(ur_queue_handle_t queue, ur_program_handle_t program, const char* pipe_symbol,
                                   bool blocking, void* from, size_t size, uint32_t wait_count,
                                   const ur_event_handle_t* wait_list, ur_event_handle_t* event);
