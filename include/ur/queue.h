// Queues and events.
#pragma once

#include "common.h"

typedef enum ur_queue_info_t {
  UR_QUEUE_INFO_CONTEXT = 0,
  UR_QUEUE_INFO_DEVICE = 1,
  UR_QUEUE_INFO_DEVICE_DEFAULT = 2,
  UR_QUEUE_INFO_FLAGS = 3,
  UR_QUEUE_INFO_REFERENCE_COUNT = 4,
  UR_QUEUE_INFO_SIZE = 5,
  UR_QUEUE_INFO_EMPTY = 6,
  UR_QUEUE_INFO_FORCE_UINT32 = 0x7fffffff
} ur_queue_info_t;

typedef enum ur_queue_flag_t {
  UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE = UR_BIT(0),
  UR_QUEUE_FLAG_PROFILING_ENABLE = UR_BIT(1),
  UR_QUEUE_FLAG_ON_DEVICE = UR_BIT(2),
  UR_QUEUE_FLAG_ON_DEVICE_DEFAULT = UR_BIT(3),
  UR_QUEUE_FLAG_DISCARD_EVENTS = UR_BIT(4),
  UR_QUEUE_FLAG_PRIORITY_LOW = UR_BIT(5),
  UR_QUEUE_FLAG_PRIORITY_HIGH = UR_BIT(6),
  UR_QUEUE_FLAG_SUBMISSION_BATCHED = UR_BIT(7),
  UR_QUEUE_FLAG_SUBMISSION_IMMEDIATE = UR_BIT(8),
  UR_QUEUE_FLAG_USE_DEFAULT_STREAM = UR_BIT(9),
  UR_QUEUE_FLAG_SYNC_WITH_DEFAULT_STREAM = UR_BIT(10),
  UR_QUEUE_FLAG_LOW_POWER_EVENTS_SUPPORT_EXP = UR_BIT(11),
  UR_QUEUE_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_queue_flag_t;
typedef uint32_t ur_queue_flags_t;
#define UR_QUEUE_FLAGS_MASK 0xfffff000

typedef struct ur_queue_properties_t {
  ur_structure_type_t stype;
  void* pNext;
  ur_queue_flags_t flags;
} ur_queue_properties_t;

typedef struct ur_queue_index_properties_t {
  ur_structure_type_t stype;
  void* pNext;
  uint32_t computeIndex;
} ur_queue_index_properties_t;

typedef struct ur_queue_native_desc_t {
  ur_structure_type_t stype;
  const void* pNext;
  void* pNativeData;
} ur_queue_native_desc_t;

typedef struct ur_queue_native_properties_t {
  ur_structure_type_t stype;
  void* pNext;
  bool isNativeHandleOwned;
} ur_queue_native_properties_t;

typedef enum ur_command_t {
  UR_COMMAND_KERNEL_LAUNCH = 0,
  UR_COMMAND_EVENTS_WAIT = 1,
  UR_COMMAND_EVENTS_WAIT_WITH_BARRIER = 2,
  UR_COMMAND_MEM_BUFFER_READ = 3,
  UR_COMMAND_MEM_BUFFER_WRITE = 4,
  UR_COMMAND_MEM_BUFFER_READ_RECT = 5,
  UR_COMMAND_MEM_BUFFER_WRITE_RECT = 6,
  UR_COMMAND_MEM_BUFFER_COPY = 7,
  UR_COMMAND_MEM_BUFFER_COPY_RECT = 8,
  UR_COMMAND_MEM_BUFFER_FILL = 9,
  UR_COMMAND_MEM_IMAGE_READ = 10,
  UR_COMMAND_MEM_IMAGE_WRITE = 11,
  UR_COMMAND_MEM_IMAGE_COPY = 12,
  UR_COMMAND_MEM_BUFFER_MAP = 14,
  UR_COMMAND_MEM_UNMAP = 16,
  UR_COMMAND_USM_FILL = 17,
  UR_COMMAND_USM_MEMCPY = 18,
  UR_COMMAND_USM_PREFETCH = 19,
  UR_COMMAND_USM_ADVISE = 20,
  UR_COMMAND_USM_FILL_2D = 21,
  UR_COMMAND_USM_MEMCPY_2D = 22,
  UR_COMMAND_DEVICE_GLOBAL_VARIABLE_WRITE = 23,
  UR_COMMAND_DEVICE_GLOBAL_VARIABLE_READ = 24,
  UR_COMMAND_READ_HOST_PIPE = 25,
  UR_COMMAND_WRITE_HOST_PIPE = 26,
  UR_COMMAND_ENQUEUE_COMMAND_BUFFER_EXP = 0x1000,
  UR_COMMAND_EXTERNAL_SEMAPHORE_WAIT_EXP = 0x2000,
  UR_COMMAND_EXTERNAL_SEMAPHORE_SIGNAL_EXP = 0x2001,
  UR_COMMAND_TIMESTAMP_RECORDING_EXP = 0x2002,
  UR_COMMAND_ENQUEUE_NATIVE_EXP = 0x2004,
  UR_COMMAND_ENQUEUE_USM_DEVICE_ALLOC_EXP = 0x2050,
  UR_COMMAND_ENQUEUE_USM_SHARED_ALLOC_EXP = 0x2051,
  UR_COMMAND_ENQUEUE_USM_HOST_ALLOC_EXP = 0x2052,
  UR_COMMAND_ENQUEUE_USM_FREE_EXP = 0x2053,
  UR_COMMAND_FORCE_UINT32 = 0x7fffffff
} ur_command_t;

typedef enum ur_event_status_t {
  UR_EVENT_STATUS_COMPLETE = 0,
  UR_EVENT_STATUS_RUNNING = 1,
  UR_EVENT_STATUS_SUBMITTED = 2,
  UR_EVENT_STATUS_QUEUED = 3,
  UR_EVENT_STATUS_ERROR = 4,
  UR_EVENT_STATUS_FORCE_UINT32 = 0x7fffffff
} ur_event_status_t;

typedef enum ur_event_info_t {
  UR_EVENT_INFO_COMMAND_QUEUE = 0,
  UR_EVENT_INFO_CONTEXT = 1,
  UR_EVENT_INFO_COMMAND_TYPE = 2,
  UR_EVENT_INFO_COMMAND_EXECUTION_STATUS = 3,
  UR_EVENT_INFO_REFERENCE_COUNT = 4,
  UR_EVENT_INFO_FORCE_UINT32 = 0x7fffffff
} ur_event_info_t;

typedef enum ur_profiling_info_t {
  UR_PROFILING_INFO_COMMAND_QUEUED = 0,
  UR_PROFILING_INFO_COMMAND_SUBMIT = 1,
  UR_PROFILING_INFO_COMMAND_START = 2,
  UR_PROFILING_INFO_COMMAND_END = 3,
  UR_PROFILING_INFO_COMMAND_COMPLETE = 4,
  UR_PROFILING_INFO_FORCE_UINT32 = 0x7fffffff
} ur_profiling_info_t;

typedef struct ur_event_native_properties_t {
  ur_structure_type_t stype;
  void* pNext;
  bool isNativeHandleOwned;
} ur_event_native_properties_t;

typedef enum ur_execution_info_t {
  UR_EXECUTION_INFO_COMPLETE = 0,
  UR_EXECUTION_INFO_RUNNING = 1,
  UR_EXECUTION_INFO_SUBMITTED = 2,
  UR_EXECUTION_INFO_QUEUED = 3,
  UR_EXECUTION_INFO_FORCE_UINT32 = 0x7fffffff
} ur_execution_info_t;

typedef void (*ur_event_callback_t)(ur_event_handle_t event, ur_execution_info_t exec_status, void* user_data);

ur_result_t urQueueGetInfo(ur_queue_handle_t queue, ur_queue_info_t query, size_t capacity, void* value,
                           size_t* value_size);
ur_result_t urQueueCreate(ur_context_handle_t context, ur_device_handle_t device,
                          const ur_queue_properties_t* properties, ur_queue_handle_t* queue);
ur_result_t urQueueRetain(ur_queue_handle_t queue);
ur_result_t urQueueRelease(ur_queue_handle_t queue);
ur_result_t urQueueGetNativeHandle(ur_queue_handle_t queue, ur_queue_native_desc_t* desc,
                                   ur_native_handle_t* native_queue);
ur_result_t urQueueCreateWithNativeHandle(ur_native_handle_t native_queue, ur_context_handle_t context,
                                          ur_device_handle_t device, const ur_queue_native_properties_t* properties,
                                          ur_queue_handle_t* queue);
ur_result_t urQueueFinish(ur_queue_handle_t queue);
ur_result_t urQueueFlush(ur_queue_handle_t queue);

ur_result_t urEventGetInfo(ur_event_handle_t event, ur_event_info_t query, size_t capacity, void* value,
                           size_t* value_size);
ur_result_t urEventGetProfilingInfo(ur_event_handle_t event, ur_profiling_info_t query, size_t capacity, void* value,
                                    size_t* value_size);
ur_result_t urEventWait(uint32_t num_events, const ur_event_handle_t* wait_list);
ur_result_t urEventRetain(ur_event_handle_t event);
ur_result_t urEventRelease(ur_event_handle_t event);
ur_result_t urEventGetNativeHandle(ur_event_handle_t event, ur_native_handle_t* native_event);
ur_result_t urEventCreateWithNativeHandle(ur_native_handle_t native_event, ur_context_handle_t context,
                                          const ur_event_native_properties_t* properties, ur_event_handle_t* event);
ur_result_t urEventSetCallback(ur_event_handle_t event, ur_execution_info_t exec_status, ur_event_callback_t notify,
                               void* user_data);
