// Modules: device code from `hipcc --genco` or hipRTC that is loaded at run time. A hipLibrary_t is the same as a
// module.
#pragma once

#include <hip/detail/launch_api.h>
#include <hip/detail/link_types.h>
#include <hip/texture_types.h>

typedef enum hipFunction_attribute {
  HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK,
  HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES,
  HIP_FUNC_ATTRIBUTE_CONST_SIZE_BYTES,
  HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES,
  HIP_FUNC_ATTRIBUTE_NUM_REGS,
  HIP_FUNC_ATTRIBUTE_PTX_VERSION,
  HIP_FUNC_ATTRIBUTE_BINARY_VERSION,
  HIP_FUNC_ATTRIBUTE_CACHE_MODE_CA,
  HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
  HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT,
  HIP_FUNC_ATTRIBUTE_MAX,
} hipFunction_attribute;

typedef enum hipLibraryOption_e {
  hipLibraryHostUniversalFunctionAndDataTable = 0,
  hipLibraryBinaryIsPreserved = 1,
} hipLibraryOption;

typedef struct hipFunctionLaunchParams_t {
  hipFunction_t function;
  unsigned int gridDimX, gridDimY, gridDimZ;
  unsigned int blockDimX, blockDimY, blockDimZ;
  unsigned int sharedMemBytes;
  hipStream_t hStream;
  void** kernelParams;
} hipFunctionLaunchParams;

typedef struct HIP_LAUNCH_CONFIG_st {
  unsigned int gridDimX, gridDimY, gridDimZ;
  unsigned int blockDimX, blockDimY, blockDimZ;
  unsigned int sharedMemBytes;
  hipStream_t hStream;
  hipLaunchAttribute* attrs;
  unsigned int numAttrs;
} HIP_LAUNCH_CONFIG;

__HEDDLE_API hipError_t hipModuleLoad(hipModule_t* module, const char* path);
__HEDDLE_API hipError_t hipModuleLoadData(hipModule_t* module, const void* image);
__HEDDLE_API hipError_t hipModuleLoadDataEx(hipModule_t* module, const void* image, unsigned int option_count,
                                            hipJitOption* options, void** values);
__HEDDLE_API hipError_t hipModuleLoadFatBinary(hipModule_t* module, const void* image);
__HEDDLE_API hipError_t hipModuleUnload(hipModule_t module);
__HEDDLE_API hipError_t hipModuleGetFunction(hipFunction_t* function, hipModule_t module, const char* name);
__HEDDLE_API hipError_t hipModuleGetFunctionCount(unsigned int* count, hipModule_t module);
__HEDDLE_API hipError_t hipModuleGetGlobal(hipDeviceptr_t* address, size_t* bytes, hipModule_t module,
                                           const char* name);
__HEDDLE_API hipError_t hipModuleGetTexRef(textureReference** reference, hipModule_t module, const char* name);

__HEDDLE_API hipError_t hipLibraryLoadData(hipLibrary_t* library, const void* image, hipJitOption* options,
                                           void** values, unsigned int option_count, hipLibraryOption* library_options,
                                           void** library_values, unsigned int library_option_count);
__HEDDLE_API hipError_t hipLibraryLoadFromFile(hipLibrary_t* library, const char* path, hipJitOption* options,
                                               void** values, unsigned int option_count,
                                               hipLibraryOption* library_options, void** library_values,
                                               unsigned int library_option_count);
__HEDDLE_API hipError_t hipLibraryUnload(hipLibrary_t library);
__HEDDLE_API hipError_t hipLibraryGetKernel(hipKernel_t* kernel, hipLibrary_t library, const char* name);
__HEDDLE_API hipError_t hipLibraryGetKernelCount(unsigned int* count, hipLibrary_t library);
__HEDDLE_API hipError_t hipLibraryEnumerateKernels(hipKernel_t* kernels, unsigned int room, hipLibrary_t library);
__HEDDLE_API hipError_t hipKernelGetLibrary(hipLibrary_t* library, hipKernel_t kernel);
__HEDDLE_API hipError_t hipKernelGetName(const char** name, hipKernel_t kernel);
__HEDDLE_API hipError_t hipKernelGetParamInfo(hipKernel_t kernel, size_t index, size_t* offset, size_t* bytes);
__HEDDLE_API hipError_t hipKernelGetAttribute(int* value, hipFunction_attribute attribute, hipKernel_t kernel,
                                              hipDevice_t device);

__HEDDLE_API hipError_t hipGetFuncBySymbol(hipFunction_t* function, const void* kernel);
__HEDDLE_API hipError_t hipFuncGetAttribute(int* value, hipFunction_attribute attribute, hipFunction_t function);
__HEDDLE_API const char* hipKernelNameRef(hipFunction_t function);

/// Pass the arguments either as an array of their addresses in `arguments`, or as a packed buffer in `extra`.
__HEDDLE_API hipError_t hipModuleLaunchKernel(hipFunction_t function, unsigned int blocks_along_x,
                                              unsigned int blocks_along_y, unsigned int blocks_along_z,
                                              unsigned int threads_along_x, unsigned int threads_along_y,
                                              unsigned int threads_along_z, unsigned int shared_bytes,
                                              hipStream_t stream, void** arguments, void** extra)
    __HEDDLE_STREAMED(hipModuleLaunchKernel);
__HEDDLE_API hipError_t hipDrvLaunchKernelEx(const HIP_LAUNCH_CONFIG* config, hipFunction_t function, void** arguments,
                                             void** extra) __HEDDLE_STREAMED(hipDrvLaunchKernelEx);
// These two give the grid's size in threads, which must be a multiple of the block's size.
__HEDDLE_API hipError_t hipExtModuleLaunchKernel(
    hipFunction_t function, uint32_t threads_x, uint32_t threads_y, uint32_t threads_z, uint32_t threads_along_x,
    uint32_t threads_along_y, uint32_t threads_along_z, size_t shared_bytes, hipStream_t stream, void** arguments,
    void** extra, hipEvent_t start __HEDDLE_DEFAULT(nullptr), hipEvent_t stop __HEDDLE_DEFAULT(nullptr),
    uint32_t flags __HEDDLE_DEFAULT(0)) __HEDDLE_STREAMED(hipExtModuleLaunchKernel);
__HEDDLE_API hipError_t hipHccModuleLaunchKernel(hipFunction_t function, uint32_t threads_x, uint32_t threads_y,
                                                 uint32_t threads_z, uint32_t threads_along_x, uint32_t threads_along_y,
                                                 uint32_t threads_along_z, size_t shared_bytes, hipStream_t stream,
                                                 void** arguments, void** extra,
                                                 hipEvent_t start __HEDDLE_DEFAULT(nullptr),
                                                 hipEvent_t stop __HEDDLE_DEFAULT(nullptr))
    __HEDDLE_STREAMED(hipHccModuleLaunchKernel);
__HEDDLE_API hipError_t hipModuleLaunchCooperativeKernel(hipFunction_t function, unsigned int blocks_along_x,
                                                         unsigned int blocks_along_y, unsigned int blocks_along_z,
                                                         unsigned int threads_along_x, unsigned int threads_along_y,
                                                         unsigned int threads_along_z, unsigned int shared_bytes,
                                                         hipStream_t stream, void** arguments)
    __HEDDLE_STREAMED(hipModuleLaunchCooperativeKernel);
__HEDDLE_API hipError_t hipModuleLaunchCooperativeKernelMultiDevice(hipFunctionLaunchParams* launches,
                                                                    unsigned int count, unsigned int flags);

__HEDDLE_API hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, hipFunction_t function,
                                                                           int block_threads, size_t shared_bytes);
__HEDDLE_API hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, hipFunction_t function,
                                                                                    int block_threads,
                                                                                    size_t shared_bytes,
                                                                                    unsigned int flags);
__HEDDLE_API hipError_t hipModuleOccupancyMaxPotentialBlockSize(int* grid_blocks, int* block_threads,
                                                                hipFunction_t function, size_t shared_bytes,
                                                                int block_size_limit);
__HEDDLE_API hipError_t hipModuleOccupancyMaxPotentialBlockSizeWithFlags(int* grid_blocks, int* block_threads,
                                                                         hipFunction_t function, size_t shared_bytes,
                                                                         int block_size_limit, unsigned int flags);

// The inputs must be Heddle's own device code, whichever bitcode or binary input type the call names.
__HEDDLE_API hipError_t hipLinkCreate(unsigned int option_count, hipJitOption* options, void** values,
                                      hipLinkState_t* link);
__HEDDLE_API hipError_t hipLinkAddData(hipLinkState_t link, hipJitInputType type, void* image, size_t bytes,
                                       const char* name, unsigned int option_count, hipJitOption* options,
                                       void** values);
__HEDDLE_API hipError_t hipLinkAddFile(hipLinkState_t link, hipJitInputType type, const char* path,
                                       unsigned int option_count, hipJitOption* options, void** values);
/// The image is valid until the link is destroyed.
__HEDDLE_API hipError_t hipLinkComplete(hipLinkState_t link, void** image, size_t* bytes);
__HEDDLE_API hipError_t hipLinkDestroy(hipLinkState_t link);
