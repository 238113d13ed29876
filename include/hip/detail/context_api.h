// Contexts, and look-up of API functions by name. As on AMD's platform, each device has exactly one context.
#pragma once

#include <hip/detail/device_api.h>

#define HIP_GET_PROC_ADDRESS_DEFAULT 0x0
#define HIP_GET_PROC_ADDRESS_LEGACY_STREAM 0x1
#define HIP_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM 0x2
#define hipEnableDefault HIP_GET_PROC_ADDRESS_DEFAULT
#define hipEnableLegacyStream HIP_GET_PROC_ADDRESS_LEGACY_STREAM
#define hipEnablePerThreadDefaultStream HIP_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM

typedef enum hipDriverProcAddressQueryResult {
  HIP_GET_PROC_ADDRESS_SUCCESS = 0,
  HIP_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND = 1,
  HIP_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT = 2,
} hipDriverProcAddressQueryResult;

typedef enum hipDriverEntryPointQueryResult {
  hipDriverEntryPointSuccess = 0,
  hipDriverEntryPointSymbolNotFound = 1,
  hipDriverEntryPointVersionNotSufficent = 2,
} hipDriverEntryPointQueryResult;

/// Also pushes the context.
__HEDDLE_API hipError_t hipCtxCreate(hipCtx_t* context, unsigned int flags, hipDevice_t device);
__HEDDLE_API hipError_t hipCtxDestroy(hipCtx_t context);
__HEDDLE_API hipError_t hipCtxPushCurrent(hipCtx_t context);
__HEDDLE_API hipError_t hipCtxPopCurrent(hipCtx_t* context);
__HEDDLE_API hipError_t hipCtxSetCurrent(hipCtx_t context);
__HEDDLE_API hipError_t hipCtxGetCurrent(hipCtx_t* context);
__HEDDLE_API hipError_t hipCtxGetDevice(hipDevice_t* device);
__HEDDLE_API hipError_t hipCtxGetFlags(unsigned int* flags);
__HEDDLE_API hipError_t hipCtxGetApiVersion(hipCtx_t context, unsigned int* version);
__HEDDLE_API hipError_t hipCtxGetCacheConfig(hipFuncCache_t* config);
__HEDDLE_API hipError_t hipCtxSetCacheConfig(hipFuncCache_t config);
__HEDDLE_API hipError_t hipCtxGetSharedMemConfig(hipSharedMemConfig* config);
__HEDDLE_API hipError_t hipCtxSetSharedMemConfig(hipSharedMemConfig config);
__HEDDLE_API hipError_t hipCtxSynchronize(void);
__HEDDLE_API hipError_t hipCtxEnablePeerAccess(hipCtx_t peer, unsigned int flags);
__HEDDLE_API hipError_t hipCtxDisablePeerAccess(hipCtx_t peer);

__HEDDLE_API hipError_t hipDevicePrimaryCtxRetain(hipCtx_t* context, hipDevice_t device);
__HEDDLE_API hipError_t hipDevicePrimaryCtxRelease(hipDevice_t device);
__HEDDLE_API hipError_t hipDevicePrimaryCtxReset(hipDevice_t device);
__HEDDLE_API hipError_t hipDevicePrimaryCtxGetState(hipDevice_t device, unsigned int* flags, int* is_active);
__HEDDLE_API hipError_t hipDevicePrimaryCtxSetFlags(hipDevice_t device, unsigned int flags);

/// `version` is ignored: the result is always HIP 7's function. With no flag, it uses the calling file's kind of
/// default stream.
__HEDDLE_API hipError_t hipGetProcAddress(const char* name, void** function, int version, uint64_t flags,
                                          hipDriverProcAddressQueryResult* status __HEDDLE_DEFAULT(nullptr))
    __HEDDLE_STREAMED(hipGetProcAddress);
__HEDDLE_API hipError_t hipGetDriverEntryPoint(const char* name, void** function, unsigned long long flags,
                                               hipDriverEntryPointQueryResult* status __HEDDLE_DEFAULT(nullptr))
    __HEDDLE_STREAMED(hipGetDriverEntryPoint);

// These give hipErrorNotSupported.
__HEDDLE_API hipError_t hipProfilerStart(void);
__HEDDLE_API hipError_t hipProfilerStop(void);
__HEDDLE_API hipError_t hipExtGetLinkTypeAndHopCount(int device, int peer, uint32_t* link_type, uint32_t* hops);
