// Virtual memory: address ranges and physical memory are allocated separately, and then mapped together.
#pragma once

#include <hip/detail/pool_api.h>

typedef struct hipMemAllocationProp {
  hipMemAllocationType type;
  union {
    hipMemAllocationHandleType requestedHandleType;
    hipMemAllocationHandleType requestedHandleTypes;
  };
  hipMemLocation location;
  void* win32HandleMetaData;
  struct {
    unsigned char compressionType;
    unsigned char gpuDirectRDMACapable;
    unsigned short usage;
  } allocFlags;
} hipMemAllocationProp;

typedef enum hipMemAllocationGranularity_flags {
  hipMemAllocationGranularityMinimum = 0x0,
  hipMemAllocationGranularityRecommended = 0x1,
} hipMemAllocationGranularity_flags;

typedef struct hipArrayMapInfo hipArrayMapInfo;

__HEDDLE_API hipError_t hipMemGetAllocationGranularity(size_t* bytes, const hipMemAllocationProp* properties,
                                                       hipMemAllocationGranularity_flags option);
__HEDDLE_API hipError_t hipMemAddressReserve(void** address, size_t bytes, size_t alignment, void* hint,
                                             unsigned long long flags);
__HEDDLE_API hipError_t hipMemAddressFree(void* address, size_t bytes);
__HEDDLE_API hipError_t hipMemCreate(hipMemGenericAllocationHandle_t* memory, size_t bytes,
                                     const hipMemAllocationProp* properties, unsigned long long flags);
/// The memory is not freed while it is still mapped.
__HEDDLE_API hipError_t hipMemRelease(hipMemGenericAllocationHandle_t memory);
__HEDDLE_API hipError_t hipMemRetainAllocationHandle(hipMemGenericAllocationHandle_t* memory, void* address);
__HEDDLE_API hipError_t hipMemGetAllocationPropertiesFromHandle(hipMemAllocationProp* properties,
                                                                hipMemGenericAllocationHandle_t memory);
/// The range cannot be accessed until hipMemSetAccess allows it.
__HEDDLE_API hipError_t hipMemMap(void* address, size_t bytes, size_t offset, hipMemGenericAllocationHandle_t memory,
                                  unsigned long long flags);
__HEDDLE_API hipError_t hipMemUnmap(void* address, size_t bytes);
__HEDDLE_API hipError_t hipMemSetAccess(void* address, size_t bytes, const hipMemAccessDesc* accesses, size_t count);
__HEDDLE_API hipError_t hipMemGetAccess(unsigned long long* flags, const hipMemLocation* location, void* address);

__HEDDLE_API hipError_t hipMemExportToShareableHandle(void* shareable, hipMemGenericAllocationHandle_t memory,
                                                      hipMemAllocationHandleType type, unsigned long long flags);
__HEDDLE_API hipError_t hipMemImportFromShareableHandle(hipMemGenericAllocationHandle_t* memory, void* shareable,
                                                        hipMemAllocationHandleType type);
/// Gives hipErrorNotSupported.
__HEDDLE_API hipError_t hipMemMapArrayAsync(hipArrayMapInfo* mappings, unsigned int count, hipStream_t stream);
