// Memory that is allocated and freed in stream order.
#pragma once

#include <hip/detail/error_api.h>
#include <hip/driver_types.h>

typedef enum hipMemPoolAttr {
  hipMemPoolReuseFollowEventDependencies = 0x1,
  hipMemPoolReuseAllowOpportunistic = 0x2,
  hipMemPoolReuseAllowInternalDependencies = 0x3,
  hipMemPoolAttrReleaseThreshold = 0x4,
  hipMemPoolAttrReservedMemCurrent = 0x5,
  hipMemPoolAttrReservedMemHigh = 0x6,
  hipMemPoolAttrUsedMemCurrent = 0x7,
  hipMemPoolAttrUsedMemHigh = 0x8,
} hipMemPoolAttr;

typedef enum hipMemAccessFlags {
  hipMemAccessFlagsProtNone = 0,
  hipMemAccessFlagsProtRead = 1,
  hipMemAccessFlagsProtReadWrite = 3,
} hipMemAccessFlags;

typedef struct hipMemAccessDesc {
  hipMemLocation location;
  hipMemAccessFlags flags;
} hipMemAccessDesc;

typedef enum hipMemAllocationType {
  hipMemAllocationTypeInvalid = 0x0,
  hipMemAllocationTypePinned = 0x1,
  hipMemAllocationTypeUncached = 0x40000000,  // For hipMemCreate, where it is the same as pinned.
  hipMemAllocationTypeMax = 0x7FFFFFFF,
} hipMemAllocationType;

typedef enum hipMemAllocationHandleType {
  hipMemHandleTypeNone = 0x0,
  hipMemHandleTypePosixFileDescriptor = 0x1,
  hipMemHandleTypeWin32 = 0x2,
  hipMemHandleTypeWin32Kmt = 0x4,
} hipMemAllocationHandleType;

typedef struct hipMemPoolProps {
  hipMemAllocationType allocType;
  hipMemAllocationHandleType handleTypes;
  hipMemLocation location;
  void* win32SecurityAttributes;
  size_t maxSize;
  unsigned char reserved[56];
} hipMemPoolProps;

typedef struct hipMemPoolPtrExportData {
  unsigned char reserved[64];
} hipMemPoolPtrExportData;

__HEDDLE_API hipError_t hipMallocAsync(void** address, size_t bytes, hipStream_t stream)
    __HEDDLE_STREAMED(hipMallocAsync);
__HEDDLE_API hipError_t hipMallocFromPoolAsync(void** address, size_t bytes, hipMemPool_t pool, hipStream_t stream)
    __HEDDLE_STREAMED(hipMallocFromPoolAsync);
__HEDDLE_API hipError_t hipFreeAsync(void* address, hipStream_t stream) __HEDDLE_STREAMED(hipFreeAsync);

__HEDDLE_API hipError_t hipMemPoolCreate(hipMemPool_t* pool, const hipMemPoolProps* properties);
__HEDDLE_API hipError_t hipMemPoolDestroy(hipMemPool_t pool);
__HEDDLE_API hipError_t hipMemPoolTrimTo(hipMemPool_t pool, size_t bytes_to_keep);
__HEDDLE_API hipError_t hipMemPoolGetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void* value);
__HEDDLE_API hipError_t hipMemPoolSetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void* value);
__HEDDLE_API hipError_t hipMemPoolGetAccess(hipMemAccessFlags* flags, hipMemPool_t pool, hipMemLocation* location);
__HEDDLE_API hipError_t hipMemPoolSetAccess(hipMemPool_t pool, const hipMemAccessDesc* accesses, size_t count);

__HEDDLE_API hipError_t hipDeviceGetDefaultMemPool(hipMemPool_t* pool, int device);
__HEDDLE_API hipError_t hipDeviceGetMemPool(hipMemPool_t* pool, int device);
__HEDDLE_API hipError_t hipDeviceSetMemPool(int device, hipMemPool_t pool);

/// `shareable` points to an int that receives a file descriptor. The caller must close it.
__HEDDLE_API hipError_t hipMemPoolExportToShareableHandle(void* shareable, hipMemPool_t pool,
                                                          hipMemAllocationHandleType type, unsigned int flags);
/// `shareable` is the descriptor itself, cast to a pointer.
__HEDDLE_API hipError_t hipMemPoolImportFromShareableHandle(hipMemPool_t* pool, void* shareable,
                                                            hipMemAllocationHandleType type, unsigned int flags);
__HEDDLE_API hipError_t hipMemPoolExportPointer(hipMemPoolPtrExportData* data, void* address);
__HEDDLE_API hipError_t hipMemPoolImportPointer(void** address, hipMemPool_t pool, hipMemPoolPtrExportData* data);
