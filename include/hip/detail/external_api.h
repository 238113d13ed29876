// External memory and semaphores, which belong to graphics APIs. They are declared so that programs that use them
// optionally still build and run. Importing gives hipErrorNotSupported, so no handle is valid, and the other calls give
// hipErrorInvalidValue.
#pragma once

#include <hip/detail/api_macros.h>
#include <hip/detail/error_api.h>
#include <hip/detail/handles.h>
#include <hip/driver_types.h>

typedef void* hipExternalMemory_t;
typedef void* hipExternalSemaphore_t;

typedef enum hipExternalMemoryHandleType_enum {
  hipExternalMemoryHandleTypeOpaqueFd = 1,
  hipExternalMemoryHandleTypeOpaqueWin32,
  hipExternalMemoryHandleTypeOpaqueWin32Kmt,
  hipExternalMemoryHandleTypeD3D12Heap,
  hipExternalMemoryHandleTypeD3D12Resource,
  hipExternalMemoryHandleTypeD3D11Resource,
  hipExternalMemoryHandleTypeD3D11ResourceKmt,
  hipExternalMemoryHandleTypeNvSciBuf,
} hipExternalMemoryHandleType;

typedef enum hipExternalSemaphoreHandleType_enum {
  hipExternalSemaphoreHandleTypeOpaqueFd = 1,
  hipExternalSemaphoreHandleTypeOpaqueWin32,
  hipExternalSemaphoreHandleTypeOpaqueWin32Kmt,
  hipExternalSemaphoreHandleTypeD3D12Fence,
  hipExternalSemaphoreHandleTypeD3D11Fence,
  hipExternalSemaphoreHandleTypeNvSciSync,
  hipExternalSemaphoreHandleTypeKeyedMutex,
  hipExternalSemaphoreHandleTypeKeyedMutexKmt,
  hipExternalSemaphoreHandleTypeTimelineSemaphoreFd,
  hipExternalSemaphoreHandleTypeTimelineSemaphoreWin32,
} hipExternalSemaphoreHandleType;

union __heddle_external_handle {
  int fd;
  struct {
    void* handle;
    const void* name;
  } win32;
  const void* nvSciBufObject;
  const void* NvSciSyncObj;
};

typedef struct hipExternalMemoryHandleDesc_st {
  hipExternalMemoryHandleType type;
  union __heddle_external_handle handle;
  unsigned long long size;
  unsigned int flags;
  unsigned int reserved[16];
} hipExternalMemoryHandleDesc;

typedef struct hipExternalMemoryBufferDesc_st {
  unsigned long long offset;
  unsigned long long size;
  unsigned int flags;
  unsigned int reserved[16];
} hipExternalMemoryBufferDesc;

typedef struct hipExternalMemoryMipmappedArrayDesc_st {
  unsigned long long offset;
  hipChannelFormatDesc formatDesc;
  hipExtent extent;
  unsigned int flags;
  unsigned int numLevels;
} hipExternalMemoryMipmappedArrayDesc;

typedef struct hipExternalSemaphoreHandleDesc_st {
  hipExternalSemaphoreHandleType type;
  union __heddle_external_handle handle;
  unsigned int flags;
  unsigned int reserved[16];
} hipExternalSemaphoreHandleDesc;

struct __heddle_semaphore_values {
  struct {
    unsigned long long value;
  } fence;
  union {
    void* fence;
    unsigned long long reserved;
  } nvSciSync;
  struct {
    unsigned long long key;
    unsigned int timeoutMs;  // Only for a wait.
  } keyedMutex;
  unsigned int reserved[10];
};

typedef struct hipExternalSemaphoreSignalParams_st {
  struct __heddle_semaphore_values params;
  unsigned int flags;
  unsigned int reserved[16];
} hipExternalSemaphoreSignalParams;

typedef struct hipExternalSemaphoreWaitParams_st {
  struct __heddle_semaphore_values params;
  unsigned int flags;
  unsigned int reserved[16];
} hipExternalSemaphoreWaitParams;

__HEDDLE_API hipError_t hipImportExternalMemory(hipExternalMemory_t* memory,
                                                const hipExternalMemoryHandleDesc* description);
__HEDDLE_API hipError_t hipExternalMemoryGetMappedBuffer(void** address, hipExternalMemory_t memory,
                                                         const hipExternalMemoryBufferDesc* description);
__HEDDLE_API hipError_t hipExternalMemoryGetMappedMipmappedArray(
    hipMipmappedArray_t* array, hipExternalMemory_t memory, const hipExternalMemoryMipmappedArrayDesc* description);
__HEDDLE_API hipError_t hipDestroyExternalMemory(hipExternalMemory_t memory);

__HEDDLE_API hipError_t hipImportExternalSemaphore(hipExternalSemaphore_t* semaphore,
                                                   const hipExternalSemaphoreHandleDesc* description);
__HEDDLE_API hipError_t hipSignalExternalSemaphoresAsync(const hipExternalSemaphore_t* semaphores,
                                                         const hipExternalSemaphoreSignalParams* signals,
                                                         unsigned int count, hipStream_t stream);
__HEDDLE_API hipError_t hipWaitExternalSemaphoresAsync(const hipExternalSemaphore_t* semaphores,
                                                       const hipExternalSemaphoreWaitParams* waits, unsigned int count,
                                                       hipStream_t stream);
__HEDDLE_API hipError_t hipDestroyExternalSemaphore(hipExternalSemaphore_t semaphore);
