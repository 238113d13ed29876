// Virtual memory: address ranges and physical memory are allocated separately, and then mapped together.
#pragma once

#include <hip/detail/pool_api.h>
#include <hip/driver_types.h>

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

typedef enum hipMemHandleType { hipMemHandleTypeGeneric = 0 } hipMemHandleType;

typedef enum hipMemOperationType { hipMemOperationTypeMap = 1, hipMemOperationTypeUnmap = 2 } hipMemOperationType;

typedef enum hipArraySparseSubresourceType {
  hipArraySparseSubresourceTypeSparseLevel = 0,
  hipArraySparseSubresourceTypeMiptail = 1,
} hipArraySparseSubresourceType;

typedef struct hipArrayMapInfo {
  hipResourceType resourceType;
  union {
    void* mipmap[8];  // As large as the struct hipMipmappedArray, which is opaque here.
    hipArray_t array;
  } resource;
  hipArraySparseSubresourceType subresourceType;
  union {
    struct {
      unsigned int level, layer, offsetX, offsetY, offsetZ, extentWidth, extentHeight, extentDepth;
    } sparseLevel;
    struct {
      unsigned int layer;
      unsigned long long offset, size;
    } miptail;
  } subresource;
  hipMemOperationType memOperationType;
  hipMemHandleType memHandleType;
  union {
    hipMemGenericAllocationHandle_t memHandle;
  } memHandle;
  unsigned long long offset;
  unsigned int deviceBitMask;
  unsigned int flags;
  unsigned int reserved[2];
} hipArrayMapInfo;

typedef enum hipMemRangeHandleType {
  hipMemRangeHandleTypeDmaBufFd = 0x1,
  hipMemRangeHandleTypeMax = 0x7fffffff,
} hipMemRangeHandleType;

typedef enum hipMemRangeFlags {
  hipMemRangeFlagDmaBufMappingTypePcie = 0x1,
  hipMemRangeFlagsMax = 0x7fffffff,
} hipMemRangeFlags;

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
// These give hipErrorNotSupported.
__HEDDLE_API hipError_t hipMemGetHandleForAddressRange(void* handle, hipDeviceptr_t address, size_t bytes,
                                                       hipMemRangeHandleType type, unsigned long long flags);
__HEDDLE_API hipError_t hipMemMapArrayAsync(hipArrayMapInfo* mappings, unsigned int count, hipStream_t stream);
