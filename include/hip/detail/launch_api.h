// Launching kernels, and asking about them. A kernel is named by the address of its __global__ function.
#pragma once

#include <hip/detail/device_api.h>
#include <hip/detail/dim3.h>
#include <hip/detail/host_defines.h>
#include <hip/detail/launch_attributes.h>

#define hipOccupancyDefault 0x0
#define hipOccupancyDisableCachingOverride 0x1

#define hipExtAnyOrderLaunch 0x1
#define hipCooperativeLaunchMultiDeviceNoPreSync 0x1
#define hipCooperativeLaunchMultiDeviceNoPostSync 0x2

// The keys of a kernel node's `extra` list, which passes the arguments as one packed buffer.
#define HIP_LAUNCH_PARAM_BUFFER_POINTER ((void*)0x01)
#define HIP_LAUNCH_PARAM_BUFFER_SIZE ((void*)0x02)
#define HIP_LAUNCH_PARAM_END ((void*)0x03)

#define HIP_SYMBOL(variable) variable
#define HIP_KERNEL_NAME(...) __VA_ARGS__

#if !defined(HIP_TEMPLATE_KERNEL_LAUNCH) || !defined(__cplusplus)
// There are two levels of macro so that the kernel's name, or several of the other arguments, may be a macro.
#define hipLaunchKernelGGL(kernel, ...) __HEDDLE_LAUNCH((kernel), __VA_ARGS__)
#define __HEDDLE_LAUNCH(kernel, grid, block, shared_bytes, stream, ...) \
  do {                                                                  \
    kernel<<<(grid), (block), (shared_bytes), (stream)>>>(__VA_ARGS__); \
  } while (0)
#endif

typedef struct hipLaunchConfig_st {
  dim3 gridDim;
  dim3 blockDim;
  size_t dynamicSmemBytes;
  hipStream_t stream;
  hipLaunchAttribute* attrs;
  unsigned int numAttrs;
} hipLaunchConfig_t;

typedef struct hipLaunchParams_t {
  void* func;
  dim3 gridDim;
  dim3 blockDim;
  void** args;
  size_t sharedMem;
  hipStream_t stream;
} hipLaunchParams;

typedef struct hipFuncAttributes {
  int binaryVersion;
  int cacheModeCA;
  size_t constSizeBytes;
  size_t localSizeBytes;
  int maxDynamicSharedSizeBytes;
  int maxThreadsPerBlock;
  int numRegs;
  int preferredShmemCarveout;
  int ptxVersion;
  size_t sharedSizeBytes;
} hipFuncAttributes;

typedef enum hipFuncAttribute {
  hipFuncAttributeMaxDynamicSharedMemorySize = 8,
  hipFuncAttributePreferredSharedMemoryCarveout = 9,
  hipFuncAttributeMax,
} hipFuncAttribute;

/// `arguments` holds the address of each argument. They are copied before the call returns.
__HEDDLE_API hipError_t hipLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                        size_t shared_bytes __HEDDLE_DEFAULT(0),
                                        hipStream_t stream __HEDDLE_DEFAULT(nullptr))
    __HEDDLE_STREAMED(hipLaunchKernel);
__HEDDLE_API hipError_t hipLaunchKernelExC(const hipLaunchConfig_t* config, const void* kernel, void** arguments)
    __HEDDLE_STREAMED(hipLaunchKernelExC);
/// Records each event that is not null, just before and just after the kernel.
__HEDDLE_API hipError_t hipExtLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                           size_t shared_bytes, hipStream_t stream, hipEvent_t start, hipEvent_t stop,
                                           int flags) __HEDDLE_STREAMED(hipExtLaunchKernel);

/// All the blocks run at once, so the kernel may synchronise its grid.
__HEDDLE_API hipError_t hipLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                                   unsigned int shared_bytes __HEDDLE_DEFAULT(0),
                                                   hipStream_t stream __HEDDLE_DEFAULT(nullptr))
    __HEDDLE_STREAMED(hipLaunchCooperativeKernel);
// One launch on each of several devices.
__HEDDLE_API hipError_t hipLaunchCooperativeKernelMultiDevice(hipLaunchParams* launches, int count,
                                                              unsigned int flags __HEDDLE_DEFAULT(0));
__HEDDLE_API hipError_t hipExtLaunchMultiKernelMultiDevice(hipLaunchParams* launches, int count,
                                                           unsigned int flags __HEDDLE_DEFAULT(0));

// The legacy launch in three steps: configure, set up each argument, and launch.
__HEDDLE_API hipError_t hipConfigureCall(dim3 grid, dim3 block, size_t shared_bytes __HEDDLE_DEFAULT(0),
                                         hipStream_t stream __HEDDLE_DEFAULT(nullptr))
    __HEDDLE_STREAMED(hipConfigureCall);
__HEDDLE_API hipError_t hipSetupArgument(const void* argument, size_t bytes, size_t offset);
__HEDDLE_API hipError_t hipLaunchByPtr(const void* kernel);

// Clang turns <<<...>>> into calls of the first two and hipLaunchKernel. With -fgpu-default-stream=per-thread, it calls
// hipLaunchKernel_spt instead.
__HEDDLE_API hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes __HEDDLE_DEFAULT(0),
                                                   hipStream_t stream __HEDDLE_DEFAULT(nullptr))
    __HEDDLE_STREAMED(__hipPushCallConfiguration);
__HEDDLE_API hipError_t __hipPopCallConfiguration(dim3* grid, dim3* block, size_t* shared_bytes, hipStream_t* stream);
__HEDDLE_API hipError_t hipLaunchKernel_spt(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                            size_t shared_bytes, hipStream_t stream);

__HEDDLE_API hipError_t hipFuncGetAttributes(hipFuncAttributes* attributes, const void* kernel);
__HEDDLE_API hipError_t hipFuncSetAttribute(const void* kernel, hipFuncAttribute attribute, int value);
__HEDDLE_API hipError_t hipFuncSetCacheConfig(const void* kernel, hipFuncCache_t config);
__HEDDLE_API hipError_t hipFuncSetSharedMemConfig(const void* kernel, hipSharedMemConfig config);
/// The kernel's mangled name, or null if `kernel` is not a kernel.
__HEDDLE_API const char* hipKernelNameRefByPtr(const void* kernel, hipStream_t stream);

__HEDDLE_API hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel, int block_threads,
                                                                     size_t shared_bytes);
__HEDDLE_API hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int* blocks, const void* kernel, int block_threads, size_t shared_bytes,
    unsigned int flags __HEDDLE_DEFAULT(hipOccupancyDefault));
__HEDDLE_API hipError_t hipOccupancyMaxPotentialBlockSize(int* grid_blocks, int* block_threads, const void* kernel,
                                                          size_t shared_bytes, int block_size_limit);
__HEDDLE_API hipError_t hipOccupancyAvailableDynamicSMemPerBlock(size_t* shared_bytes, const void* kernel, int blocks,
                                                                 int block_threads);
/// Implements the hipOccupancyMaxPotentialBlockSize templates. `shared_bytes(context, threads)` returns the dynamic
/// shared memory that a block of that size needs.
__HEDDLE_API hipError_t __heddle_best_block_size(int* grid_blocks, int* block_threads, const void* kernel,
                                                 size_t (*shared_bytes)(void*, int), void* context,
                                                 int block_size_limit, unsigned int flags);
