// Programs and kernels.
#pragma once

#include "memory.h"

typedef enum ur_program_metadata_type_t {
  UR_PROGRAM_METADATA_TYPE_UINT32 = 0,
  UR_PROGRAM_METADATA_TYPE_UINT64 = 1,
  UR_PROGRAM_METADATA_TYPE_BYTE_ARRAY = 2,
  UR_PROGRAM_METADATA_TYPE_STRING = 3,
  UR_PROGRAM_METADATA_TYPE_FORCE_UINT32 = 0x7fffffff
} ur_program_metadata_type_t;

typedef union ur_program_metadata_value_t {
  uint32_t data32;
  uint64_t data64;
  char* pString;
  void* pData;
} ur_program_metadata_value_t;

typedef struct ur_program_metadata_t {
  const char* pName;
  ur_program_metadata_type_t type;
  size_t size;
  ur_program_metadata_value_t value;
} ur_program_metadata_t;

typedef struct ur_program_properties_t {
  ur_structure_type_t stype;
  void* pNext;
  uint32_t count;
  const ur_program_metadata_t* pMetadatas;
} ur_program_properties_t;

typedef enum ur_program_info_t {
  UR_PROGRAM_INFO_REFERENCE_COUNT = 0,
  UR_PROGRAM_INFO_CONTEXT = 1,
  UR_PROGRAM_INFO_NUM_DEVICES = 2,
  UR_PROGRAM_INFO_DEVICES = 3,
  UR_PROGRAM_INFO_IL = 4,
  UR_PROGRAM_INFO_BINARY_SIZES = 5,
  UR_PROGRAM_INFO_BINARIES = 6,
  UR_PROGRAM_INFO_NUM_KERNELS = 7,
  UR_PROGRAM_INFO_KERNEL_NAMES = 8,
  UR_PROGRAM_INFO_FORCE_UINT32 = 0x7fffffff
} ur_program_info_t;

typedef enum ur_program_build_status_t {
  UR_PROGRAM_BUILD_STATUS_NONE = 0,
  UR_PROGRAM_BUILD_STATUS_ERROR = 1,
  UR_PROGRAM_BUILD_STATUS_SUCCESS = 2,
  UR_PROGRAM_BUILD_STATUS_IN_PROGRESS = 3,
  UR_PROGRAM_BUILD_STATUS_FORCE_UINT32 = 0x7fffffff
} ur_program_build_status_t;

typedef enum ur_program_binary_type_t {
  UR_PROGRAM_BINARY_TYPE_NONE = 0,
  UR_PROGRAM_BINARY_TYPE_COMPILED_OBJECT = 1,
  UR_PROGRAM_BINARY_TYPE_LIBRARY = 2,
  UR_PROGRAM_BINARY_TYPE_EXECUTABLE = 3,
  UR_PROGRAM_BINARY_TYPE_FORCE_UINT32 = 0x7fffffff
} ur_program_binary_type_t;

typedef enum ur_program_build_info_t {
  UR_PROGRAM_BUILD_INFO_STATUS = 0,
  UR_PROGRAM_BUILD_INFO_OPTIONS = 1,
  UR_PROGRAM_BUILD_INFO_LOG = 2,
  UR_PROGRAM_BUILD_INFO_BINARY_TYPE = 3,
  UR_PROGRAM_BUILD_INFO_FORCE_UINT32 = 0x7fffffff
} ur_program_build_info_t;

typedef struct ur_specialization_constant_info_t {
  uint32_t id;
  size_t size;
  const void* pValue;
} ur_specialization_constant_info_t;

typedef struct ur_program_native_properties_t {
  ur_structure_type_t stype;
  void* pNext;
  bool isNativeHandleOwned;
} ur_program_native_properties_t;

typedef struct ur_kernel_arg_value_properties_t {
  ur_structure_type_t stype;
  void* pNext;
} ur_kernel_arg_value_properties_t;

typedef struct ur_kernel_arg_local_properties_t {
  ur_structure_type_t stype;
  void* pNext;
} ur_kernel_arg_local_properties_t;

typedef enum ur_kernel_info_t {
  UR_KERNEL_INFO_FUNCTION_NAME = 0,
  UR_KERNEL_INFO_NUM_ARGS = 1,
  UR_KERNEL_INFO_REFERENCE_COUNT = 2,
  UR_KERNEL_INFO_CONTEXT = 3,
  UR_KERNEL_INFO_PROGRAM = 4,
  UR_KERNEL_INFO_ATTRIBUTES = 5,
  UR_KERNEL_INFO_NUM_REGS = 6,
  UR_KERNEL_INFO_SPILL_MEM_SIZE = 7,
  UR_KERNEL_INFO_FORCE_UINT32 = 0x7fffffff
} ur_kernel_info_t;

typedef enum ur_kernel_group_info_t {
  UR_KERNEL_GROUP_INFO_GLOBAL_WORK_SIZE = 0,
  UR_KERNEL_GROUP_INFO_WORK_GROUP_SIZE = 1,
  UR_KERNEL_GROUP_INFO_COMPILE_WORK_GROUP_SIZE = 2,
  UR_KERNEL_GROUP_INFO_LOCAL_MEM_SIZE = 3,
  UR_KERNEL_GROUP_INFO_PREFERRED_WORK_GROUP_SIZE_MULTIPLE = 4,
  UR_KERNEL_GROUP_INFO_PRIVATE_MEM_SIZE = 5,
  UR_KERNEL_GROUP_INFO_COMPILE_MAX_WORK_GROUP_SIZE = 6,
  UR_KERNEL_GROUP_INFO_COMPILE_MAX_LINEAR_WORK_GROUP_SIZE = 7,
  UR_KERNEL_GROUP_INFO_FORCE_UINT32 = 0x7fffffff
} ur_kernel_group_info_t;

typedef enum ur_kernel_sub_group_info_t {
  UR_KERNEL_SUB_GROUP_INFO_MAX_SUB_GROUP_SIZE = 0,
  UR_KERNEL_SUB_GROUP_INFO_MAX_NUM_SUB_GROUPS = 1,
  UR_KERNEL_SUB_GROUP_INFO_COMPILE_NUM_SUB_GROUPS = 2,
  UR_KERNEL_SUB_GROUP_INFO_SUB_GROUP_SIZE_INTEL = 3,
  UR_KERNEL_SUB_GROUP_INFO_FORCE_UINT32 = 0x7fffffff
} ur_kernel_sub_group_info_t;

typedef enum ur_kernel_cache_config_t {
  UR_KERNEL_CACHE_CONFIG_DEFAULT = 0,
  UR_KERNEL_CACHE_CONFIG_LARGE_SLM = 1,
  UR_KERNEL_CACHE_CONFIG_LARGE_DATA = 2,
  UR_KERNEL_CACHE_CONFIG_FORCE_UINT32 = 0x7fffffff
} ur_kernel_cache_config_t;

typedef enum ur_kernel_exec_info_t {
  UR_KERNEL_EXEC_INFO_USM_INDIRECT_ACCESS = 0,
  UR_KERNEL_EXEC_INFO_USM_PTRS = 1,
  UR_KERNEL_EXEC_INFO_CACHE_CONFIG = 2,
  UR_KERNEL_EXEC_INFO_FORCE_UINT32 = 0x7fffffff
} ur_kernel_exec_info_t;

typedef struct ur_kernel_arg_pointer_properties_t {
  ur_structure_type_t stype;
  void* pNext;
} ur_kernel_arg_pointer_properties_t;

typedef struct ur_kernel_exec_info_properties_t {
  ur_structure_type_t stype;
  void* pNext;
} ur_kernel_exec_info_properties_t;

typedef struct ur_kernel_arg_sampler_properties_t {
  ur_structure_type_t stype;
  void* pNext;
} ur_kernel_arg_sampler_properties_t;

typedef struct ur_kernel_arg_mem_obj_properties_t {
  ur_structure_type_t stype;
  void* pNext;
  ur_mem_flags_t memoryAccess;
} ur_kernel_arg_mem_obj_properties_t;

typedef struct ur_kernel_native_properties_t {
  ur_structure_type_t stype;
  void* pNext;
  bool isNativeHandleOwned;
} ur_kernel_native_properties_t;

ur_result_t urProgramCreateWithIL(ur_context_handle_t context, const void* il, size_t length,
                                  const ur_program_properties_t* properties, ur_program_handle_t* program);
ur_result_t urProgramCreateWithBinary(ur_context_handle_t context, uint32_t num_devices, ur_device_handle_t* devices,
                                      size_t* lengths, const uint8_t** binaries,
                                      const ur_program_properties_t* properties, ur_program_handle_t* program);
ur_result_t urProgramBuild(ur_context_handle_t context, ur_program_handle_t program, const char* options);
ur_result_t urProgramCompile(ur_context_handle_t context, ur_program_handle_t program, const char* options);
ur_result_t urProgramLink(ur_context_handle_t context, uint32_t count, const ur_program_handle_t* programs,
                          const char* options, ur_program_handle_t* program);
ur_result_t urProgramRetain(ur_program_handle_t program);
ur_result_t urProgramRelease(ur_program_handle_t program);
ur_result_t urProgramGetFunctionPointer(ur_device_handle_t device, ur_program_handle_t program,
                                        const char* function_name, void** function_pointer);
ur_result_t urProgramGetGlobalVariablePointer(ur_device_handle_t device, ur_program_handle_t program,
                                              const char* global_variable_name, size_t* global_variable_size_ret,
                                              void** global_variable_pointer_ret);
ur_result_t urProgramGetInfo(ur_program_handle_t program, ur_program_info_t query, size_t capacity, void* value,
                             size_t* value_size);
ur_result_t urProgramGetBuildInfo(ur_program_handle_t program, ur_device_handle_t device, ur_program_build_info_t query,
                                  size_t capacity, void* value, size_t* value_size);
ur_result_t urProgramSetSpecializationConstants(ur_program_handle_t program, uint32_t count,
                                                const ur_specialization_constant_info_t* spec_constants);
ur_result_t urProgramGetNativeHandle(ur_program_handle_t program, ur_native_handle_t* native_program);
ur_result_t urProgramCreateWithNativeHandle(ur_native_handle_t native_program, ur_context_handle_t context,
                                            const ur_program_native_properties_t* properties,
                                            ur_program_handle_t* program);

ur_result_t urKernelCreate(ur_program_handle_t program, const char* kernel_name, ur_kernel_handle_t* kernel);
ur_result_t urKernelSetArgValue(ur_kernel_handle_t kernel, uint32_t arg_index, size_t arg_size,
                                const ur_kernel_arg_value_properties_t* properties, const void* arg_value);
ur_result_t urKernelSetArgLocal(ur_kernel_handle_t kernel, uint32_t arg_index, size_t arg_size,
                                const ur_kernel_arg_local_properties_t* properties);
ur_result_t urKernelGetInfo(ur_kernel_handle_t kernel, ur_kernel_info_t query, size_t capacity, void* value,
                            size_t* value_size);
ur_result_t urKernelGetGroupInfo(ur_kernel_handle_t kernel, ur_device_handle_t device, ur_kernel_group_info_t query,
                                 size_t capacity, void* value, size_t* value_size);
ur_result_t urKernelGetSubGroupInfo(ur_kernel_handle_t kernel, ur_device_handle_t device,
                                    ur_kernel_sub_group_info_t query, size_t capacity, void* value, size_t* value_size);
ur_result_t urKernelRetain(ur_kernel_handle_t kernel);
ur_result_t urKernelRelease(ur_kernel_handle_t kernel);
ur_result_t urKernelSetArgPointer(ur_kernel_handle_t kernel, uint32_t arg_index,
                                  const ur_kernel_arg_pointer_properties_t* properties, const void* arg_value);
ur_result_t urKernelSetExecInfo(ur_kernel_handle_t kernel, ur_kernel_exec_info_t query, size_t capacity,
                                const ur_kernel_exec_info_properties_t* properties, const void* value);
ur_result_t urKernelSetArgSampler(ur_kernel_handle_t kernel, uint32_t arg_index,
                                  const ur_kernel_arg_sampler_properties_t* properties, ur_sampler_handle_t arg_value);
ur_result_t urKernelSetArgMemObj(ur_kernel_handle_t kernel, uint32_t arg_index,
                                 const ur_kernel_arg_mem_obj_properties_t* properties, ur_mem_handle_t arg_value);
ur_result_t urKernelSetSpecializationConstants(ur_kernel_handle_t kernel, uint32_t count,
                                               const ur_specialization_constant_info_t* spec_constants);
ur_result_t urKernelGetNativeHandle(ur_kernel_handle_t kernel, ur_native_handle_t* native_kernel);
ur_result_t urKernelCreateWithNativeHandle(ur_native_handle_t native_kernel, ur_context_handle_t context,
                                           ur_program_handle_t program, const ur_kernel_native_properties_t* properties,
                                           ur_kernel_handle_t* kernel);
ur_result_t urKernelGetSuggestedLocalWorkSize(ur_kernel_handle_t kernel, ur_queue_handle_t queue, uint32_t num_work_dim,
                                              const size_t* global_work_offset, const size_t* global_work_size,
                                              size_t* suggested_local_work_size);
ur_result_t urKernelSuggestMaxCooperativeGroupCount(ur_kernel_handle_t kernel, ur_device_handle_t device,
                                                    uint32_t work_dim, const size_t* local_work_size,
                                                    size_t dynamic_shared_memory_size, uint32_t* group_count_ret);
