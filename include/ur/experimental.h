// Allocation in queue order, peer access, and the smaller experimental extensions.
#pragma once

#include "usm.h"

typedef enum ur_exp_device_2d_block_array_capability_flag_t {
  UR_EXP_DEVICE_2D_BLOCK_ARRAY_CAPABILITY_FLAG_LOAD = UR_BIT(0),
  UR_EXP_DEVICE_2D_BLOCK_ARRAY_CAPABILITY_FLAG_STORE = UR_BIT(1),
  UR_EXP_DEVICE_2D_BLOCK_ARRAY_CAPABILITY_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_exp_device_2d_block_array_capability_flag_t;
typedef uint32_t ur_exp_device_2d_block_array_capability_flags_t;
#define UR_EXP_DEVICE_2D_BLOCK_ARRAY_CAPABILITY_FLAGS_MASK 0xfffffffc

typedef enum ur_exp_async_usm_alloc_flag_t {
  UR_EXP_ASYNC_USM_ALLOC_FLAG_TBD = UR_BIT(0),
  UR_EXP_ASYNC_USM_ALLOC_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_exp_async_usm_alloc_flag_t;
typedef uint32_t ur_exp_async_usm_alloc_flags_t;
#define UR_EXP_ASYNC_USM_ALLOC_FLAGS_MASK 0xfffffffe

typedef struct ur_exp_async_usm_alloc_properties_t {
  ur_structure_type_t stype;
  void* pNext;
  ur_exp_async_usm_alloc_flags_t flags;
} ur_exp_async_usm_alloc_properties_t;

typedef struct ur_usm_pool_buffer_desc_t {
  ur_structure_type_t stype;
  const void* pNext;
  void* pMem;
  size_t size;
  ur_usm_type_t memType;
  ur_device_handle_t device;
} ur_usm_pool_buffer_desc_t;

typedef enum ur_exp_peer_info_t {
  UR_EXP_PEER_INFO_UR_PEER_ACCESS_SUPPORT = 0,
  UR_EXP_PEER_INFO_UR_PEER_ATOMICS_SUPPORT = 1,
  UR_EXP_PEER_INFO_FORCE_UINT32 = 0x7fffffff
} ur_exp_peer_info_t;

typedef enum ur_exp_enqueue_ext_flag_t {
  UR_EXP_ENQUEUE_EXT_FLAG_LOW_POWER_EVENTS_SUPPORT = UR_BIT(11),
  UR_EXP_ENQUEUE_EXT_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_exp_enqueue_ext_flag_t;
typedef uint32_t ur_exp_enqueue_ext_flags_t;
#define UR_EXP_ENQUEUE_EXT_FLAGS_MASK 0xfffff7ff

typedef struct ur_exp_enqueue_ext_properties_t {
  ur_structure_type_t stype;
  void* pNext;
  ur_exp_enqueue_ext_flags_t flags;
} ur_exp_enqueue_ext_properties_t;

typedef enum ur_exp_enqueue_native_command_flag_t {
  UR_EXP_ENQUEUE_NATIVE_COMMAND_FLAG_TBD = UR_BIT(0),
  UR_EXP_ENQUEUE_NATIVE_COMMAND_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_exp_enqueue_native_command_flag_t;
typedef uint32_t ur_exp_enqueue_native_command_flags_t;
#define UR_EXP_ENQUEUE_NATIVE_COMMAND_FLAGS_MASK 0xfffffffe

typedef struct ur_exp_enqueue_native_command_properties_t {
  ur_structure_type_t stype;
  void* pNext;
  ur_exp_enqueue_native_command_flags_t flags;
} ur_exp_enqueue_native_command_properties_t;

typedef void (*ur_exp_enqueue_native_command_function_t)(ur_queue_handle_t queue, void* user_data);

ur_result_t urEnqueueUSMDeviceAllocExp(ur_queue_handle_t queue, ur_usm_pool_handle_t pool, size_t size,
                                       const ur_exp_async_usm_alloc_properties_t* properties, uint32_t wait_count,
                                       const ur_event_handle_t* wait_list, void** mem, ur_event_handle_t* event);
ur_result_t urEnqueueUSMSharedAllocExp(ur_queue_handle_t queue, ur_usm_pool_handle_t pool, size_t size,
                                       const ur_exp_async_usm_alloc_properties_t* properties, uint32_t wait_count,
                                       const ur_event_handle_t* wait_list, void** mem, ur_event_handle_t* event);
ur_result_t urEnqueueUSMHostAllocExp(ur_queue_handle_t queue, ur_usm_pool_handle_t pool, size_t size,
                                     const ur_exp_async_usm_alloc_properties_t* properties, uint32_t wait_count,
                                     const ur_event_handle_t* wait_list, void** mem, ur_event_handle_t* event);
ur_result_t urEnqueueUSMFreeExp(ur_queue_handle_t queue, ur_usm_pool_handle_t pool, void* mem, uint32_t wait_count,
                                const ur_event_handle_t* wait_list, ur_event_handle_t* event);

ur_result_t urUSMPoolCreateExp(ur_context_handle_t context, ur_device_handle_t device, ur_usm_pool_desc_t* pool_desc,
                               ur_usm_pool_handle_t* pool);
ur_result_t urUSMPoolDestroyExp(ur_context_handle_t context, ur_device_handle_t device, ur_usm_pool_handle_t pool);
ur_result_t urUSMPoolGetDefaultDevicePoolExp(ur_context_handle_t context, ur_device_handle_t device,
                                             ur_usm_pool_handle_t* pool);
ur_result_t urUSMPoolGetInfoExp(ur_usm_pool_handle_t pool, ur_usm_pool_info_t query, void* value, size_t* value_size);
ur_result_t urUSMPoolSetInfoExp(ur_usm_pool_handle_t pool, ur_usm_pool_info_t query, void* value, size_t capacity);
ur_result_t urUSMPoolSetDevicePoolExp(ur_context_handle_t context, ur_device_handle_t device,
                                      ur_usm_pool_handle_t pool);
ur_result_t urUSMPoolGetDevicePoolExp(ur_context_handle_t context, ur_device_handle_t device,
                                      ur_usm_pool_handle_t* pool);
ur_result_t urUSMPoolTrimToExp(ur_context_handle_t context, ur_device_handle_t device, ur_usm_pool_handle_t pool,
                               size_t min_bytes_to_keep);

ur_result_t urEnqueueTimestampRecordingExp(ur_queue_handle_t queue, bool blocking, uint32_t wait_count,
                                           const ur_event_handle_t* wait_list, ur_event_handle_t* event);

ur_result_t urProgramBuildExp(ur_program_handle_t program, uint32_t num_devices, ur_device_handle_t* devices,
                              const char* options);
ur_result_t urProgramCompileExp(ur_program_handle_t program, uint32_t num_devices, ur_device_handle_t* devices,
                                const char* options);
ur_result_t urProgramLinkExp(ur_context_handle_t context, uint32_t num_devices, ur_device_handle_t* devices,
                             uint32_t count, const ur_program_handle_t* programs, const char* options,
                             ur_program_handle_t* program);

ur_result_t urUSMContextMemcpyExp(ur_context_handle_t context, void* to, const void* from, size_t size);
ur_result_t urUSMImportExp(ur_context_handle_t context, void* mem, size_t size);
ur_result_t urUSMReleaseExp(ur_context_handle_t context, void* mem);

ur_result_t urUsmP2PEnablePeerAccessExp(ur_device_handle_t command_device, ur_device_handle_t peer_device);
ur_result_t urUsmP2PDisablePeerAccessExp(ur_device_handle_t command_device, ur_device_handle_t peer_device);
ur_result_t urUsmP2PPeerAccessGetInfoExp(ur_device_handle_t command_device, ur_device_handle_t peer_device,
                                         ur_exp_peer_info_t query, size_t capacity, void* value, size_t* value_size);

ur_result_t urEnqueueEventsWaitWithBarrierExt(ur_queue_handle_t queue,
                                              const ur_exp_enqueue_ext_properties_t* properties, uint32_t wait_count,
                                              const ur_event_handle_t* wait_list, ur_event_handle_t* event);
ur_result_t urEnqueueNativeCommandExp(ur_queue_handle_t queue, ur_exp_enqueue_native_command_function_t native_enqueue,
                                      void* data, uint32_t num_mems_in_mem_list, const ur_mem_handle_t* mem_list,
                                      const ur_exp_enqueue_native_command_properties_t* properties, uint32_t wait_count,
                                      const ur_event_handle_t* wait_list, ur_event_handle_t* event);
