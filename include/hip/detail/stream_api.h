// Streams, and the events and host functions that go into them.
#pragma once

#include <hip/detail/error_api.h>
#include <hip/detail/handles.h>
#include <hip/detail/launch_attributes.h>

#define hipStreamDefault 0x0
#define hipStreamNonBlocking 0x1

#define hipStreamLegacy ((hipStream_t)1)
#define hipStreamPerThread ((hipStream_t)2)

#define hipEventDefault 0x0
#define hipEventBlockingSync 0x1
#define hipEventDisableTiming 0x2
#define hipEventInterprocess 0x4
#define hipEventDisableSystemFence 0x20000000
#define hipEventReleaseToDevice 0x40000000
#define hipEventReleaseToSystem 0x80000000

// In a capture, an external record or wait becomes an event node instead of an edge.
#define hipEventRecordDefault 0x0
#define hipEventRecordExternal 0x1
#define hipEventWaitDefault 0x0
#define hipEventWaitExternal 0x1

typedef void (*hipHostFn_t)(void* data);
typedef void (*hipStreamCallback_t)(hipStream_t stream, hipError_t status, void* data);

__HEDDLE_API hipError_t hipStreamCreate(hipStream_t* stream);
__HEDDLE_API hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned int flags);
__HEDDLE_API hipError_t hipStreamCreateWithPriority(hipStream_t* stream, unsigned int flags, int priority);
/// Work that is already in the stream still runs.
__HEDDLE_API hipError_t hipStreamDestroy(hipStream_t stream);
__HEDDLE_API hipError_t hipDeviceGetStreamPriorityRange(int* least, int* greatest);

__HEDDLE_API hipError_t hipStreamGetFlags(hipStream_t stream, unsigned int* flags) __HEDDLE_STREAMED(hipStreamGetFlags);
__HEDDLE_API hipError_t hipStreamGetPriority(hipStream_t stream, int* priority) __HEDDLE_STREAMED(hipStreamGetPriority);
__HEDDLE_API hipError_t hipStreamGetId(hipStream_t stream, unsigned long long* id) __HEDDLE_STREAMED(hipStreamGetId);
__HEDDLE_API hipError_t hipStreamGetDevice(hipStream_t stream, hipDevice_t* device);
/// The stream's device, or -1 for a bad handle.
__HEDDLE_API int hipGetStreamDeviceId(hipStream_t stream);
__HEDDLE_API hipError_t hipStreamGetAttribute(hipStream_t stream, hipStreamAttrID attribute, hipStreamAttrValue* value)
    __HEDDLE_STREAMED(hipStreamGetAttribute);
__HEDDLE_API hipError_t hipStreamSetAttribute(hipStream_t stream, hipStreamAttrID attribute,
                                              const hipStreamAttrValue* value) __HEDDLE_STREAMED(hipStreamSetAttribute);
__HEDDLE_API hipError_t hipStreamCopyAttributes(hipStream_t to, hipStream_t from)
    __HEDDLE_STREAMED(hipStreamCopyAttributes);

__HEDDLE_API hipError_t hipStreamQuery(hipStream_t stream) __HEDDLE_STREAMED(hipStreamQuery);
__HEDDLE_API hipError_t hipStreamSynchronize(hipStream_t stream) __HEDDLE_STREAMED(hipStreamSynchronize);
__HEDDLE_API hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned int flags __HEDDLE_DEFAULT(0))
    __HEDDLE_STREAMED(hipStreamWaitEvent);
__HEDDLE_API hipError_t hipLaunchHostFunc(hipStream_t stream, hipHostFn_t function, void* data)
    __HEDDLE_STREAMED(hipLaunchHostFunc);
__HEDDLE_API hipError_t hipStreamAddCallback(hipStream_t stream, hipStreamCallback_t callback, void* data,
                                             unsigned int flags) __HEDDLE_STREAMED(hipStreamAddCallback);

__HEDDLE_API hipError_t hipEventCreate(hipEvent_t* event);
__HEDDLE_API hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned int flags);
__HEDDLE_API hipError_t hipEventDestroy(hipEvent_t event);
__HEDDLE_API hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream __HEDDLE_DEFAULT(nullptr))
    __HEDDLE_STREAMED(hipEventRecord);
__HEDDLE_API hipError_t hipEventRecordWithFlags(hipEvent_t event, hipStream_t stream __HEDDLE_DEFAULT(nullptr),
                                                unsigned int flags __HEDDLE_DEFAULT(0))
    __HEDDLE_STREAMED(hipEventRecordWithFlags);
__HEDDLE_API hipError_t hipEventQuery(hipEvent_t event);
__HEDDLE_API hipError_t hipEventSynchronize(hipEvent_t event);
__HEDDLE_API hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t stop);

// The mask of compute units is only stored. No device acts on it.
__HEDDLE_API hipError_t hipExtStreamCreateWithCUMask(hipStream_t* stream, uint32_t words, const uint32_t* mask);
__HEDDLE_API hipError_t hipExtStreamGetCUMask(hipStream_t stream, uint32_t words, uint32_t* mask);
