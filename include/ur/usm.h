// Memory that is reached through pointers: USM, its pools, and virtual memory.
#pragma once

#include "common.h"

typedef enum ur_usm_host_mem_flag_t {
  UR_USM_HOST_MEM_FLAG_INITIAL_PLACEMENT = UR_BIT(0),
  UR_USM_HOST_MEM_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_usm_host_mem_flag_t;
typedef uint32_t ur_usm_host_mem_flags_t;
#define UR_USM_HOST_MEM_FLAGS_MASK 0xfffffffe

typedef enum ur_usm_device_mem_flag_t {
  UR_USM_DEVICE_MEM_FLAG_WRITE_COMBINED = UR_BIT(0),
  UR_USM_DEVICE_MEM_FLAG_INITIAL_PLACEMENT = UR_BIT(1),
  UR_USM_DEVICE_MEM_FLAG_DEVICE_READ_ONLY = UR_BIT(2),
  UR_USM_DEVICE_MEM_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_usm_device_mem_flag_t;
typedef uint32_t ur_usm_device_mem_flags_t;
#define UR_USM_DEVICE_MEM_FLAGS_MASK 0xfffffff8

typedef enum ur_usm_pool_flag_t {
  UR_USM_POOL_FLAG_ZERO_INITIALIZE_BLOCK = UR_BIT(0),
  UR_USM_POOL_FLAG_USE_NATIVE_MEMORY_POOL_EXP = UR_BIT(1),
  UR_USM_POOL_FLAG_READ_ONLY_EXP = UR_BIT(2),
  UR_USM_POOL_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_usm_pool_flag_t;
typedef uint32_t ur_usm_pool_flags_t;
#define UR_USM_POOL_FLAGS_MASK 0xfffffff8

typedef enum ur_usm_type_t {
  UR_USM_TYPE_UNKNOWN = 0,
  UR_USM_TYPE_HOST = 1,
  UR_USM_TYPE_DEVICE = 2,
  UR_USM_TYPE_SHARED = 3,
  UR_USM_TYPE_FORCE_UINT32 = 0x7fffffff
} ur_usm_type_t;

typedef enum ur_usm_alloc_info_t {
  UR_USM_ALLOC_INFO_TYPE = 0,
  UR_USM_ALLOC_INFO_BASE_PTR = 1,
  UR_USM_ALLOC_INFO_SIZE = 2,
  UR_USM_ALLOC_INFO_DEVICE = 3,
  UR_USM_ALLOC_INFO_POOL = 4,
  UR_USM_ALLOC_INFO_FORCE_UINT32 = 0x7fffffff
} ur_usm_alloc_info_t;

typedef enum ur_usm_advice_flag_t {
  UR_USM_ADVICE_FLAG_DEFAULT = UR_BIT(0),
  UR_USM_ADVICE_FLAG_SET_READ_MOSTLY = UR_BIT(1),
  UR_USM_ADVICE_FLAG_CLEAR_READ_MOSTLY = UR_BIT(2),
  UR_USM_ADVICE_FLAG_SET_PREFERRED_LOCATION = UR_BIT(3),
  UR_USM_ADVICE_FLAG_CLEAR_PREFERRED_LOCATION = UR_BIT(4),
  UR_USM_ADVICE_FLAG_SET_NON_ATOMIC_MOSTLY = UR_BIT(5),
  UR_USM_ADVICE_FLAG_CLEAR_NON_ATOMIC_MOSTLY = UR_BIT(6),
  UR_USM_ADVICE_FLAG_BIAS_CACHED = UR_BIT(7),
  UR_USM_ADVICE_FLAG_BIAS_UNCACHED = UR_BIT(8),
  UR_USM_ADVICE_FLAG_SET_ACCESSED_BY_DEVICE = UR_BIT(9),
  UR_USM_ADVICE_FLAG_CLEAR_ACCESSED_BY_DEVICE = UR_BIT(10),
  UR_USM_ADVICE_FLAG_SET_ACCESSED_BY_HOST = UR_BIT(11),
  UR_USM_ADVICE_FLAG_CLEAR_ACCESSED_BY_HOST = UR_BIT(12),
  UR_USM_ADVICE_FLAG_SET_PREFERRED_LOCATION_HOST = UR_BIT(13),
  UR_USM_ADVICE_FLAG_CLEAR_PREFERRED_LOCATION_HOST = UR_BIT(14),
  UR_USM_ADVICE_FLAG_SET_NON_COHERENT_MEMORY = UR_BIT(15),
  UR_USM_ADVICE_FLAG_CLEAR_NON_COHERENT_MEMORY = UR_BIT(16),
  UR_USM_ADVICE_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_usm_advice_flag_t;
typedef uint32_t ur_usm_advice_flags_t;
#define UR_USM_ADVICE_FLAGS_MASK 0xfffe0000

typedef struct ur_usm_desc_t {
  ur_structure_type_t stype;
  const void* pNext;
  ur_usm_advice_flags_t hints;
  uint32_t align;
} ur_usm_desc_t;

typedef struct ur_usm_host_desc_t {
  ur_structure_type_t stype;
  const void* pNext;
  ur_usm_host_mem_flags_t flags;
} ur_usm_host_desc_t;

typedef struct ur_usm_device_desc_t {
  ur_structure_type_t stype;
  const void* pNext;
  ur_usm_device_mem_flags_t flags;
} ur_usm_device_desc_t;

typedef struct ur_usm_alloc_location_desc_t {
  ur_structure_type_t stype;
  const void* pNext;
  uint32_t location;
} ur_usm_alloc_location_desc_t;

typedef struct ur_usm_pool_desc_t {
  ur_structure_type_t stype;
  const void* pNext;
  ur_usm_pool_flags_t flags;
} ur_usm_pool_desc_t;

typedef struct ur_usm_pool_limits_desc_t {
  ur_structure_type_t stype;
  const void* pNext;
  size_t maxPoolableSize;
  size_t minDriverAllocSize;
} ur_usm_pool_limits_desc_t;

typedef enum ur_usm_pool_info_t {
  UR_USM_POOL_INFO_REFERENCE_COUNT = 0,
  UR_USM_POOL_INFO_CONTEXT = 1,
  UR_USM_POOL_INFO_RELEASE_THRESHOLD_EXP = 0x2050,
  UR_USM_POOL_INFO_MAXIMUM_SIZE_EXP = 0x2051,
  UR_USM_POOL_INFO_RESERVED_CURRENT_EXP = 0x2052,
  UR_USM_POOL_INFO_RESERVED_HIGH_EXP = 0x2053,
  UR_USM_POOL_INFO_USED_CURRENT_EXP = 0x2054,
  UR_USM_POOL_INFO_USED_HIGH_EXP = 0x2055,
  UR_USM_POOL_INFO_FORCE_UINT32 = 0x7fffffff
} ur_usm_pool_info_t;

typedef enum ur_virtual_mem_granularity_info_t {
  UR_VIRTUAL_MEM_GRANULARITY_INFO_MINIMUM = 0x30100,
  UR_VIRTUAL_MEM_GRANULARITY_INFO_RECOMMENDED = 0x30101,
  UR_VIRTUAL_MEM_GRANULARITY_INFO_FORCE_UINT32 = 0x7fffffff
} ur_virtual_mem_granularity_info_t;

typedef enum ur_virtual_mem_access_flag_t {
  UR_VIRTUAL_MEM_ACCESS_FLAG_NONE = UR_BIT(0),
  UR_VIRTUAL_MEM_ACCESS_FLAG_READ_WRITE = UR_BIT(1),
  UR_VIRTUAL_MEM_ACCESS_FLAG_READ_ONLY = UR_BIT(2),
  UR_VIRTUAL_MEM_ACCESS_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_virtual_mem_access_flag_t;
typedef uint32_t ur_virtual_mem_access_flags_t;
#define UR_VIRTUAL_MEM_ACCESS_FLAGS_MASK 0xfffffff8

typedef enum ur_virtual_mem_info_t {
  UR_VIRTUAL_MEM_INFO_ACCESS_MODE = 0,
  UR_VIRTUAL_MEM_INFO_FORCE_UINT32 = 0x7fffffff
} ur_virtual_mem_info_t;

typedef enum ur_physical_mem_flag_t {
  UR_PHYSICAL_MEM_FLAG_TBD = UR_BIT(0),
  UR_PHYSICAL_MEM_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_physical_mem_flag_t;
typedef uint32_t ur_physical_mem_flags_t;
#define UR_PHYSICAL_MEM_FLAGS_MASK 0xfffffffe

typedef struct ur_physical_mem_properties_t {
  ur_structure_type_t stype;
  void* pNext;
  ur_physical_mem_flags_t flags;
} ur_physical_mem_properties_t;

typedef enum ur_physical_mem_info_t {
  UR_PHYSICAL_MEM_INFO_CONTEXT = 0,
  UR_PHYSICAL_MEM_INFO_DEVICE = 1,
  UR_PHYSICAL_MEM_INFO_SIZE = 2,
  UR_PHYSICAL_MEM_INFO_PROPERTIES = 3,
  UR_PHYSICAL_MEM_INFO_REFERENCE_COUNT = 4,
  UR_PHYSICAL_MEM_INFO_FORCE_UINT32 = 0x7fffffff
} ur_physical_mem_info_t;

ur_result_t urUSMHostAlloc(ur_context_handle_t context, const ur_usm_desc_t* desc, ur_usm_pool_handle_t pool,
                           size_t size, void** mem);
ur_result_t urUSMDeviceAlloc(ur_context_handle_t context, ur_device_handle_t device, const ur_usm_desc_t* desc,
                             ur_usm_pool_handle_t pool, size_t size, void** mem);
ur_result_t urUSMSharedAlloc(ur_context_handle_t context, ur_device_handle_t device, const ur_usm_desc_t* desc,
                             ur_usm_pool_handle_t pool, size_t size, void** mem);
ur_result_t urUSMFree(ur_context_handle_t context, void* mem);
ur_result_t urUSMGetMemAllocInfo(ur_context_handle_t context, const void* mem, ur_usm_alloc_info_t query,
                                 size_t capacity, void* value, size_t* value_size);

ur_result_t urUSMPoolCreate(ur_context_handle_t context, ur_usm_pool_desc_t* pool_desc, ur_usm_pool_handle_t* pool);
ur_result_t urUSMPoolRetain(ur_usm_pool_handle_t pool);
ur_result_t urUSMPoolRelease(ur_usm_pool_handle_t pool);
ur_result_t urUSMPoolGetInfo(ur_usm_pool_handle_t pool, ur_usm_pool_info_t query, size_t capacity, void* value,
                             size_t* value_size);

ur_result_t urVirtualMemGranularityGetInfo(ur_context_handle_t context, ur_device_handle_t device,
                                           size_t allocation_size, ur_virtual_mem_granularity_info_t query,
                                           size_t capacity, void* value, size_t* value_size);
ur_result_t urVirtualMemReserve(ur_context_handle_t context, const void* hint, size_t size, void** start);
ur_result_t urVirtualMemFree(ur_context_handle_t context, const void* start, size_t size);
ur_result_t urVirtualMemMap(ur_context_handle_t context, const void* start, size_t size,
                            ur_physical_mem_handle_t physical_mem, size_t offset, ur_virtual_mem_access_flags_t flags);
ur_result_t urVirtualMemUnmap(ur_context_handle_t context, const void* start, size_t size);
ur_result_t urVirtualMemSetAccess(ur_context_handle_t context, const void* start, size_t size,
                                  ur_virtual_mem_access_flags_t flags);
ur_result_t urVirtualMemGetInfo(ur_context_handle_t context, const void* start, size_t size,
                                ur_virtual_mem_info_t query, size_t capacity, void* value, size_t* value_size);

ur_result_t urPhysicalMemCreate(ur_context_handle_t context, ur_device_handle_t device, size_t size,
                                const ur_physical_mem_properties_t* properties, ur_physical_mem_handle_t* physical_mem);
ur_result_t urPhysicalMemRetain(ur_physical_mem_handle_t physical_mem);
ur_result_t urPhysicalMemRelease(ur_physical_mem_handle_t physical_mem);
ur_result_t urPhysicalMemGetInfo(ur_physical_mem_handle_t physical_mem, ur_physical_mem_info_t query, size_t capacity,
                                 void* value, size_t* value_size);
