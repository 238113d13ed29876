// Contexts: sets of devices that share buffers, images and programs.
#pragma once

#include "common.h"

typedef enum ur_context_flag_t {
  UR_CONTEXT_FLAG_TBD = UR_BIT(0),
  UR_CONTEXT_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_context_flag_t;
typedef uint32_t ur_context_flags_t;
#define UR_CONTEXT_FLAGS_MASK 0xfffffffe

typedef struct ur_context_properties_t {
  ur_structure_type_t stype;
  void* pNext;
  ur_context_flags_t flags;
} ur_context_properties_t;

typedef enum ur_context_info_t {
  UR_CONTEXT_INFO_NUM_DEVICES = 0,
  UR_CONTEXT_INFO_DEVICES = 1,
  UR_CONTEXT_INFO_REFERENCE_COUNT = 2,
  UR_CONTEXT_INFO_USM_MEMCPY2D_SUPPORT = 3,
  UR_CONTEXT_INFO_USM_FILL2D_SUPPORT = 4,
  UR_CONTEXT_INFO_FORCE_UINT32 = 0x7fffffff
} ur_context_info_t;

typedef struct ur_context_native_properties_t {
  ur_structure_type_t stype;
  void* pNext;
  bool isNativeHandleOwned;
} ur_context_native_properties_t;

typedef void (*ur_context_extended_deleter_t)(void* user_data);

ur_result_t urContextCreate(uint32_t device_count, const ur_device_handle_t* devices,
                            const ur_context_properties_t* properties, ur_context_handle_t* context);
ur_result_t urContextRetain(ur_context_handle_t context);
ur_result_t urContextRelease(ur_context_handle_t context);
ur_result_t urContextGetInfo(ur_context_handle_t context, ur_context_info_t query, size_t capacity, void* value,
                             size_t* value_size);
ur_result_t urContextGetNativeHandle(ur_context_handle_t context, ur_native_handle_t* native_context);
ur_result_t urContextCreateWithNativeHandle(ur_native_handle_t native_context, ur_adapter_handle_t adapter,
                                            uint32_t num_devices, const ur_device_handle_t* devices,
                                            const ur_context_native_properties_t* properties,
                                            ur_context_handle_t* context);
ur_result_t urContextSetExtendedDeleter(ur_context_handle_t context, ur_context_extended_deleter_t deleter,
                                        void* user_data);
