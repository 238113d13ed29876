// NVIDIA's driver, loaded at run time.
#pragma once

#include <string>

#include "backends/cuda/driver_types.h"

// Each function's name, the suffix of the version that Heddle uses, and its parameters.
#define HEDDLE_CUDA_SYMBOLS(X)                                                                                      \
  X(cuInit, "", unsigned)                                                                                           \
  X(cuDriverGetVersion, "", int*)                                                                                   \
  X(cuGetErrorString, "", Result, const char**)                                                                     \
  X(cuDeviceGetCount, "", int*)                                                                                     \
  X(cuDeviceGet, "", Device*, int)                                                                                  \
  X(cuDeviceGetName, "", char*, int, Device)                                                                        \
  X(cuDeviceGetUuid, "_v2", uint8_t*, Device)                                                                       \
  X(cuDeviceGetAttribute, "", int*, int, Device)                                                                    \
  X(cuDeviceTotalMem, "_v2", size_t*, Device)                                                                       \
  X(cuDeviceCanAccessPeer, "", int*, Device, Device)                                                                \
  X(cuDeviceGetP2PAttribute, "", int*, int, Device, Device)                                                         \
  X(cuCtxGetStreamPriorityRange, "", int*, int*)                                                                    \
  X(cuDevicePrimaryCtxRetain, "", Context*, Device)                                                                 \
  X(cuCtxGetCurrent, "", Context*)                                                                                  \
  X(cuCtxSetCurrent, "", Context)                                                                                   \
  X(cuCtxCreate, "_v2", Context*, unsigned, Device)                                                                 \
  X(cuCtxPopCurrent, "_v2", Context*)                                                                               \
  X(cuCtxDestroy, "_v2", Context)                                                                                   \
  X(cuCtxGetLimit, "", size_t*, Limit)                                                                              \
  X(cuCtxSetLimit, "", Limit, size_t)                                                                               \
  X(cuCtxEnablePeerAccess, "", Context, unsigned)                                                                   \
  X(cuCtxDisablePeerAccess, "", Context)                                                                            \
  X(cuMemGetInfo, "_v2", size_t*, size_t*)                                                                          \
  X(cuMemAlloc, "_v2", void**, size_t)                                                                              \
  X(cuMemAllocManaged, "", void**, size_t, unsigned)                                                                \
  X(cuMemFree, "_v2", void*)                                                                                        \
  X(cuMemAllocAsync, "", void**, size_t, Stream)                                                                    \
  X(cuMemFreeAsync, "", void*, Stream)                                                                              \
  X(cuMemPrefetchAsync, "", const void*, size_t, Device, Stream)                                                    \
  X(cuMemAdvise, "", const void*, size_t, int, Device)                                                              \
  X(cuPointerGetAttributes, "", unsigned, const PointerAttribute*, void**, const void*)                             \
  X(cuIpcGetMemHandle, "", IpcHandle*, void*)                                                                       \
  X(cuIpcOpenMemHandle, "_v2", void**, IpcHandle, unsigned)                                                         \
  X(cuIpcCloseMemHandle, "", void*)                                                                                 \
  X(cuMemHostAlloc, "", void**, size_t, unsigned)                                                                   \
  X(cuMemFreeHost, "", void*)                                                                                       \
  X(cuMemHostRegister, "_v2", void*, size_t, unsigned)                                                              \
  X(cuMemHostUnregister, "", void*)                                                                                 \
  X(cuMemGetAllocationGranularity, "", size_t*, const PhysicalProperties*, int)                                     \
  X(cuMemAddressReserve, "", void**, size_t, size_t, const void*, uint64_t)                                         \
  X(cuMemAddressFree, "", void*, size_t)                                                                            \
  X(cuMemCreate, "", Physical*, size_t, const PhysicalProperties*, uint64_t)                                        \
  X(cuMemExportToShareableHandle, "", int*, Physical, int, uint64_t)                                                \
  X(cuMemImportFromShareableHandle, "", Physical*, intptr_t, int)                                                   \
  X(cuMemRelease, "", Physical)                                                                                     \
  X(cuMemMap, "", void*, size_t, size_t, Physical, uint64_t)                                                        \
  X(cuMemUnmap, "", void*, size_t)                                                                                  \
  X(cuMemSetAccess, "", void*, size_t, const AccessRule*, size_t)                                                   \
  X(cuMemcpyAsync, "", void*, const void*, size_t, Stream)                                                          \
  X(cuMemcpy3DAsync, "_v2", const Copy*, Stream)                                                                    \
  X(cuMemcpy3DPeerAsync, "", const Copy*, Stream)                                                                   \
  X(cuMemsetD8Async, "", void*, uint8_t, size_t, Stream)                                                            \
  X(cuMemsetD16Async, "", void*, uint16_t, size_t, Stream)                                                          \
  X(cuMemsetD32Async, "", void*, uint32_t, size_t, Stream)                                                          \
  X(cuMemsetD2D8Async, "", void*, size_t, uint8_t, size_t, size_t, Stream)                                          \
  X(cuMemsetD2D16Async, "", void*, size_t, uint16_t, size_t, size_t, Stream)                                        \
  X(cuMemsetD2D32Async, "", void*, size_t, uint32_t, size_t, size_t, Stream)                                        \
  X(cuArray3DCreate, "_v2", Array*, const ArrayShape*)                                                              \
  X(cuArrayDestroy, "", Array)                                                                                      \
  X(cuTexObjectCreate, "", uint64_t*, const Resource*, const Sampler*, const void*)                                 \
  X(cuTexObjectDestroy, "", uint64_t)                                                                               \
  X(cuSurfObjectCreate, "", uint64_t*, const Resource*)                                                             \
  X(cuSurfObjectDestroy, "", uint64_t)                                                                              \
  X(cuStreamCreateWithPriority, "", Stream*, unsigned, int)                                                         \
  X(cuStreamDestroy, "_v2", Stream)                                                                                 \
  X(cuStreamQuery, "", Stream)                                                                                      \
  X(cuStreamSynchronize, "", Stream)                                                                                \
  X(cuStreamWaitEvent, "", Stream, Event, unsigned)                                                                 \
  X(cuStreamWriteValue32, "_v2", Stream, void*, uint32_t, unsigned)                                                 \
  X(cuStreamWriteValue64, "_v2", Stream, void*, uint64_t, unsigned)                                                 \
  X(cuEventCreate, "", Event*, unsigned)                                                                            \
  X(cuEventDestroy, "_v2", Event)                                                                                   \
  X(cuEventRecord, "", Event, Stream)                                                                               \
  X(cuEventQuery, "", Event)                                                                                        \
  X(cuEventSynchronize, "", Event)                                                                                  \
  X(cuEventElapsedTime, "", float*, Event, Event)                                                                   \
  X(cuLibraryLoadData, "", Library*, const void*, const JitOption*, void**, unsigned, const int*, void**, unsigned) \
  X(cuLibraryUnload, "", Library)                                                                                   \
  X(cuLibraryGetKernel, "", Kernel*, Library, const char*)                                                          \
  X(cuLibraryGetGlobal, "", void**, size_t*, Library, const char*)                                                  \
  X(cuKernelGetAttribute, "", int*, FunctionAttribute, Kernel, Device)                                              \
  X(cuKernelGetFunction, "", Function*, Kernel)                                                                     \
  X(cuFuncSetAttribute, "", Function, FunctionAttribute, int)                                                       \
  X(cuOccupancyMaxActiveBlocksPerMultiprocessor, "", int*, Function, int, size_t)                                   \
  X(cuLaunchKernel, "", Function, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, Stream,     \
    void**, void**)                                                                                                 \
  X(cuLaunchCooperativeKernel, "", Function, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,  \
    Stream, void**)                                                                                                 \
  X(cuStreamBeginCapture, "_v2", Stream, int)                                                                       \
  X(cuStreamEndCapture, "", Stream, Graph*)                                                                         \
  X(cuGraphAddChildGraphNode, "", GraphNode*, Graph, const GraphNode*, size_t, Graph)                               \
  X(cuGraphCreate, "", Graph*, unsigned)                                                                            \
  X(cuGraphDestroy, "", Graph)                                                                                      \
  X(cuGraphAddEmptyNode, "", GraphNode*, Graph, const GraphNode*, size_t)                                           \
  X(cuGraphAddKernelNode, "", GraphNode*, Graph, const GraphNode*, size_t, const KernelNode*)                       \
  X(cuGraphAddMemcpyNode, "", GraphNode*, Graph, const GraphNode*, size_t, const Copy*, Context)                    \
  X(cuGraphAddMemsetNode, "", GraphNode*, Graph, const GraphNode*, size_t, const Fill*, Context)                    \
  X(cuGraphInstantiateWithFlags, "", GraphExec*, Graph, unsigned long long)                                         \
  X(cuGraphExecUpdate, "_v2", GraphExec, Graph, GraphUpdateReport*)                                                 \
  X(cuGraphExecDestroy, "", GraphExec)                                                                              \
  X(cuGraphLaunch, "", GraphExec, Stream)

namespace heddle::cuda::cu {

template <class Signature>
struct Symbol {
  const char* name;
  Signature* function = nullptr;

  Result operator()(auto... arguments) const { return function(arguments...); }
};

// The symbols can be called once load_driver has returned.
#define HEDDLE_CUDA_DECLARE(name, suffix, ...) inline Symbol<Result(__VA_ARGS__)> name{#name suffix};
HEDDLE_CUDA_SYMBOLS(HEDDLE_CUDA_DECLARE)
#undef HEDDLE_CUDA_DECLARE

/// Loads and starts the driver, and returns its version. Throws no_device with the cause.
uint32_t load_driver();

/// Formats an error, such as "cuInit: no CUDA-capable device is detected (error 100)".
std::string describe(const char* function, Result result);

}  // namespace heddle::cuda::cu
