// Command buffers: commands that are recorded once and replayed. Experimental in the specification.
#pragma once

#include "enqueue.h"
#include "program.h"

typedef uint32_t ur_exp_command_buffer_sync_point_t;

typedef enum ur_device_command_buffer_update_capability_flag_t {
  UR_DEVICE_COMMAND_BUFFER_UPDATE_CAPABILITY_FLAG_KERNEL_ARGUMENTS = UR_BIT(0),
  UR_DEVICE_COMMAND_BUFFER_UPDATE_CAPABILITY_FLAG_LOCAL_WORK_SIZE = UR_BIT(1),
  UR_DEVICE_COMMAND_BUFFER_UPDATE_CAPABILITY_FLAG_GLOBAL_WORK_SIZE = UR_BIT(2),
  UR_DEVICE_COMMAND_BUFFER_UPDATE_CAPABILITY_FLAG_GLOBAL_WORK_OFFSET = UR_BIT(3),
  UR_DEVICE_COMMAND_BUFFER_UPDATE_CAPABILITY_FLAG_KERNEL_HANDLE = UR_BIT(4),
  UR_DEVICE_COMMAND_BUFFER_UPDATE_CAPABILITY_FLAG_EVENTS = UR_BIT(5),
  UR_DEVICE_COMMAND_BUFFER_UPDATE_CAPABILITY_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_device_command_buffer_update_capability_flag_t;
typedef uint32_t ur_device_command_buffer_update_capability_flags_t;
#define UR_DEVICE_COMMAND_BUFFER_UPDATE_CAPABILITY_FLAGS_MASK 0xffffffc0

typedef enum ur_exp_command_buffer_info_t {
  UR_EXP_COMMAND_BUFFER_INFO_REFERENCE_COUNT = 0,
  UR_EXP_COMMAND_BUFFER_INFO_DESCRIPTOR = 1,
  UR_EXP_COMMAND_BUFFER_INFO_FORCE_UINT32 = 0x7fffffff
} ur_exp_command_buffer_info_t;

typedef enum ur_exp_command_buffer_command_info_t {
  UR_EXP_COMMAND_BUFFER_COMMAND_INFO_REFERENCE_COUNT = 0,
  UR_EXP_COMMAND_BUFFER_COMMAND_INFO_FORCE_UINT32 = 0x7fffffff
} ur_exp_command_buffer_command_info_t;

typedef struct ur_exp_command_buffer_desc_t {
  ur_structure_type_t stype;
  const void* pNext;
  ur_bool_t isUpdatable;
  ur_bool_t isInOrder;
  ur_bool_t enableProfiling;
} ur_exp_command_buffer_desc_t;

typedef struct ur_exp_command_buffer_update_memobj_arg_desc_t {
  ur_structure_type_t stype;
  const void* pNext;
  uint32_t argIndex;
  const ur_kernel_arg_mem_obj_properties_t* pProperties;
  ur_mem_handle_t hNewMemObjArg;
} ur_exp_command_buffer_update_memobj_arg_desc_t;

typedef struct ur_exp_command_buffer_update_pointer_arg_desc_t {
  ur_structure_type_t stype;
  const void* pNext;
  uint32_t argIndex;
  const ur_kernel_arg_pointer_properties_t* pProperties;
  const void* pNewPointerArg;
} ur_exp_command_buffer_update_pointer_arg_desc_t;

typedef struct ur_exp_command_buffer_update_value_arg_desc_t {
  ur_structure_type_t stype;
  const void* pNext;
  uint32_t argIndex;
  size_t argSize;
  const ur_kernel_arg_value_properties_t* pProperties;
  const void* pNewValueArg;
} ur_exp_command_buffer_update_value_arg_desc_t;

typedef struct ur_exp_command_buffer_update_kernel_launch_desc_t {
  ur_structure_type_t stype;
  const void* pNext;
  ur_exp_command_buffer_command_handle_t hCommand;
  ur_kernel_handle_t hNewKernel;
  uint32_t numNewMemObjArgs;
  uint32_t numNewPointerArgs;
  uint32_t numNewValueArgs;
  uint32_t newWorkDim;
  const ur_exp_command_buffer_update_memobj_arg_desc_t* pNewMemObjArgList;
  const ur_exp_command_buffer_update_pointer_arg_desc_t* pNewPointerArgList;
  const ur_exp_command_buffer_update_value_arg_desc_t* pNewValueArgList;
  size_t* pNewGlobalWorkOffset;
  size_t* pNewGlobalWorkSize;
  size_t* pNewLocalWorkSize;
} ur_exp_command_buffer_update_kernel_launch_desc_t;

typedef void (*ur_exp_command_buffer_native_command_function_t)(void* user_data);

ur_result_t urCommandBufferCreateExp(ur_context_handle_t context, ur_device_handle_t device,
                                     const ur_exp_command_buffer_desc_t* command_buffer_desc,
                                     ur_exp_command_buffer_handle_t* command_buffer);
ur_result_t urCommandBufferRetainExp(ur_exp_command_buffer_handle_t command_buffer);
ur_result_t urCommandBufferReleaseExp(ur_exp_command_buffer_handle_t command_buffer);
ur_result_t urCommandBufferFinalizeExp(ur_exp_command_buffer_handle_t command_buffer);
ur_result_t urCommandBufferAppendKernelLaunchExp(
    ur_exp_command_buffer_handle_t command_buffer, ur_kernel_handle_t kernel, uint32_t work_dim,
    const size_t* global_work_offset, const size_t* global_work_size, const size_t* local_work_size,
    uint32_t num_kernel_alternatives, ur_kernel_handle_t* kernel_alternatives, uint32_t dependency_count,
    const ur_exp_command_buffer_sync_point_t* dependencies, uint32_t wait_count, const ur_event_handle_t* wait_list,
    ur_exp_command_buffer_sync_point_t* sync_point, ur_event_handle_t* event,
    ur_exp_command_buffer_command_handle_t* command);
ur_result_t urCommandBufferAppendUSMMemcpyExp(ur_exp_command_buffer_handle_t command_buffer, void* to, const void* from,
                                              size_t size, uint32_t dependency_count,
                                              const ur_exp_command_buffer_sync_point_t* dependencies,
                                              uint32_t wait_count, const ur_event_handle_t* wait_list,
                                              ur_exp_command_buffer_sync_point_t* sync_point, ur_event_handle_t* event,
                                              ur_exp_command_buffer_command_handle_t* command);
ur_result_t urCommandBufferAppendUSMFillExp(ur_exp_command_buffer_handle_t command_buffer, void* memory,
                                            const void* pattern, size_t pattern_size, size_t size,
                                            uint32_t dependency_count,
                                            const ur_exp_command_buffer_sync_point_t* dependencies, uint32_t wait_count,
                                            const ur_event_handle_t* wait_list,
                                            ur_exp_command_buffer_sync_point_t* sync_point, ur_event_handle_t* event,
                                            ur_exp_command_buffer_command_handle_t* command);
ur_result_t urCommandBufferAppendMemBufferCopyExp(
    ur_exp_command_buffer_handle_t command_buffer, ur_mem_handle_t src_mem, ur_mem_handle_t dst_mem, size_t src_offset,
    size_t dst_offset, size_t size, uint32_t dependency_count, const ur_exp_command_buffer_sync_point_t* dependencies,
    uint32_t wait_count, const ur_event_handle_t* wait_list, ur_exp_command_buffer_sync_point_t* sync_point,
    ur_event_handle_t* event, ur_exp_command_buffer_command_handle_t* command);
ur_result_t urCommandBufferAppendMemBufferWriteExp(
    ur_exp_command_buffer_handle_t command_buffer, ur_mem_handle_t buffer, size_t offset, size_t size, const void* from,
    uint32_t dependency_count, const ur_exp_command_buffer_sync_point_t* dependencies, uint32_t wait_count,
    const ur_event_handle_t* wait_list, ur_exp_command_buffer_sync_point_t* sync_point, ur_event_handle_t* event,
    ur_exp_command_buffer_command_handle_t* command);
ur_result_t urCommandBufferAppendMemBufferReadExp(ur_exp_command_buffer_handle_t command_buffer, ur_mem_handle_t buffer,
                                                  size_t offset, size_t size, void* to, uint32_t dependency_count,
                                                  const ur_exp_command_buffer_sync_point_t* dependencies,
                                                  uint32_t wait_count, const ur_event_handle_t* wait_list,
                                                  ur_exp_command_buffer_sync_point_t* sync_point,
                                                  ur_event_handle_t* event,
                                                  ur_exp_command_buffer_command_handle_t* command);
ur_result_t urCommandBufferAppendMemBufferCopyRectExp(
    ur_exp_command_buffer_handle_t command_buffer, ur_mem_handle_t src_mem, ur_mem_handle_t dst_mem,
    ur_rect_offset_t src_origin, ur_rect_offset_t dst_origin, ur_rect_region_t region, size_t src_row_pitch,
    size_t src_slice_pitch, size_t dst_row_pitch, size_t dst_slice_pitch, uint32_t dependency_count,
    const ur_exp_command_buffer_sync_point_t* dependencies, uint32_t wait_count, const ur_event_handle_t* wait_list,
    ur_exp_command_buffer_sync_point_t* sync_point, ur_event_handle_t* event,
    ur_exp_command_buffer_command_handle_t* command);
ur_result_t urCommandBufferAppendMemBufferWriteRectExp(
    ur_exp_command_buffer_handle_t command_buffer, ur_mem_handle_t buffer, ur_rect_offset_t buffer_offset,
    ur_rect_offset_t host_offset, ur_rect_region_t region, size_t buffer_row_pitch, size_t buffer_slice_pitch,
    size_t host_row_pitch, size_t host_slice_pitch, void* from, uint32_t dependency_count,
    const ur_exp_command_buffer_sync_point_t* dependencies, uint32_t wait_count, const ur_event_handle_t* wait_list,
    ur_exp_command_buffer_sync_point_t* sync_point, ur_event_handle_t* event,
    ur_exp_command_buffer_command_handle_t* command);
ur_result_t urCommandBufferAppendMemBufferReadRectExp(
    ur_exp_command_buffer_handle_t command_buffer, ur_mem_handle_t buffer, ur_rect_offset_t buffer_offset,
    ur_rect_offset_t host_offset, ur_rect_region_t region, size_t buffer_row_pitch, size_t buffer_slice_pitch,
    size_t host_row_pitch, size_t host_slice_pitch, void* to, uint32_t dependency_count,
    const ur_exp_command_buffer_sync_point_t* dependencies, uint32_t wait_count, const ur_event_handle_t* wait_list,
    ur_exp_command_buffer_sync_point_t* sync_point, ur_event_handle_t* event,
    ur_exp_command_buffer_command_handle_t* command);
ur_result_t urCommandBufferAppendMemBufferFillExp(
    ur_exp_command_buffer_handle_t command_buffer, ur_mem_handle_t buffer, const void* pattern, size_t pattern_size,
    size_t offset, size_t size, uint32_t dependency_count, const ur_exp_command_buffer_sync_point_t* dependencies,
    uint32_t wait_count, const ur_event_handle_t* wait_list, ur_exp_command_buffer_sync_point_t* sync_point,
    ur_event_handle_t* event, ur_exp_command_buffer_command_handle_t* command);
ur_result_t urCommandBufferAppendUSMPrefetchExp(ur_exp_command_buffer_handle_t command_buffer, const void* memory,
                                                size_t size, ur_usm_migration_flags_t flags, uint32_t dependency_count,
                                                const ur_exp_command_buffer_sync_point_t* dependencies,
                                                uint32_t wait_count, const ur_event_handle_t* wait_list,
                                                ur_exp_command_buffer_sync_point_t* sync_point,
                                                ur_event_handle_t* event,
                                                ur_exp_command_buffer_command_handle_t* command);
ur_result_t urCommandBufferAppendUSMAdviseExp(ur_exp_command_buffer_handle_t command_buffer, const void* memory,
                                              size_t size, ur_usm_advice_flags_t advice, uint32_t dependency_count,
                                              const ur_exp_command_buffer_sync_point_t* dependencies,
                                              uint32_t wait_count, const ur_event_handle_t* wait_list,
                                              ur_exp_command_buffer_sync_point_t* sync_point, ur_event_handle_t* event,
                                              ur_exp_command_buffer_command_handle_t* command);
ur_result_t urCommandBufferAppendNativeCommandExp(ur_exp_command_buffer_handle_t command_buffer,
                                                  ur_exp_command_buffer_native_command_function_t native_command,
                                                  void* data, ur_exp_command_buffer_handle_t child_command_buffer,
                                                  uint32_t dependency_count,
                                                  const ur_exp_command_buffer_sync_point_t* dependencies,
                                                  ur_exp_command_buffer_sync_point_t* sync_point);

ur_result_t urEnqueueCommandBufferExp(ur_queue_handle_t queue, ur_exp_command_buffer_handle_t command_buffer,
                                      uint32_t wait_count, const ur_event_handle_t* wait_list,
                                      ur_event_handle_t* event);

ur_result_t urCommandBufferUpdateKernelLaunchExp(
    ur_exp_command_buffer_handle_t command_buffer, uint32_t num_kernel_updates,
    const ur_exp_command_buffer_update_kernel_launch_desc_t* update_kernel_launch);
ur_result_t urCommandBufferUpdateSignalEventExp(ur_exp_command_buffer_command_handle_t command,
                                                ur_event_handle_t* signal_event);
ur_result_t urCommandBufferUpdateWaitEventsExp(ur_exp_command_buffer_command_handle_t command, uint32_t wait_count,
                                               const ur_event_handle_t* wait_list);
ur_result_t urCommandBufferGetInfoExp(ur_exp_command_buffer_handle_t command_buffer, ur_exp_command_buffer_info_t query,
                                      size_t capacity, void* value, size_t* value_size);
ur_result_t urCommandBufferGetNativeHandleExp(ur_exp_command_buffer_handle_t command_buffer,
                                              ur_native_handle_t* native_command_buffer);
