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

#define hipExternalMemoryDedicated 0x1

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

union __heddle_sci_sync {
  void* fence;
  unsigned long long reserved;
};

typedef struct hipExternalSemaphoreSignalParams_st {
  struct {
    struct {
      unsigned long long value;
    } fence;
    union __heddle_sci_sync nvSciSync;
    struct {
      unsigned long long key;
    } keyedMutex;
    unsigned int reserved[12];
  } params;
  unsigned int flags;
  unsigned int reserved[16];
} hipExternalSemaphoreSignalParams;

typedef struct hipExternalSemaphoreSignalNodeParams {
  hipExternalSemaphore_t* extSemArray;
  const hipExternalSemaphoreSignalParams* paramsArray;
  unsigned int numExtSems;
} hipExternalSemaphoreSignalNodeParams;

typedef struct hipExternalSemaphoreWaitParams_st {
  struct {
    struct {
      unsigned long long value;
    } fence;
    union __heddle_sci_sync nvSciSync;
    struct {
      unsigned long long key;
      unsigned int timeoutMs;
    } keyedMutex;
    unsigned int reserved[10];
  } params;
  unsigned int flags;
  unsigned int reserved[16];
} hipExternalSemaphoreWaitParams;

typedef struct hipExternalSemaphoreWaitNodeParams {
  hipExternalSemaphore_t* extSemArray;
  const hipExternalSemaphoreWaitParams* paramsArray;
  unsigned int numExtSems;
} hipExternalSemaphoreWaitNodeParams;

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

__HEDDLE_API hipError_t hipGraphAddExternalSemaphoresSignalNode(hipGraphNode_t* node, hipGraph_t graph,
                                                                const hipGraphNode_t* after, size_t after_count,
                                                                const hipExternalSemaphoreSignalNodeParams* parameters);
__HEDDLE_API hipError_t hipGraphExternalSemaphoresSignalNodeGetParams(hipGraphNode_t node,
                                                                      hipExternalSemaphoreSignalNodeParams* parameters);
__HEDDLE_API hipError_t hipGraphExternalSemaphoresSignalNodeSetParams(
    hipGraphNode_t node, const hipExternalSemaphoreSignalNodeParams* parameters);
__HEDDLE_API hipError_t hipGraphExecExternalSemaphoresSignalNodeSetParams(
    hipGraphExec_t executable, hipGraphNode_t node, const hipExternalSemaphoreSignalNodeParams* parameters);

__HEDDLE_API hipError_t hipGraphAddExternalSemaphoresWaitNode(hipGraphNode_t* node, hipGraph_t graph,
                                                              const hipGraphNode_t* after, size_t after_count,
                                                              const hipExternalSemaphoreWaitNodeParams* parameters);
__HEDDLE_API hipError_t hipGraphExternalSemaphoresWaitNodeGetParams(hipGraphNode_t node,
                                                                    hipExternalSemaphoreWaitNodeParams* parameters);
__HEDDLE_API hipError_t
hipGraphExternalSemaphoresWaitNodeSetParams(hipGraphNode_t node, const hipExternalSemaphoreWaitNodeParams* parameters);
__HEDDLE_API hipError_t hipGraphExecExternalSemaphoresWaitNodeSetParams(
    hipGraphExec_t executable, hipGraphNode_t node, const hipExternalSemaphoreWaitNodeParams* parameters);
