// The C++ overloads, which take typed pointers, variables and kernels where the C functions take void pointers.
#pragma once

#include <hip/detail/copy_api.h>
#include <hip/detail/launch_api.h>
#include <hip/detail/memory_api.h>
#include <hip/detail/pool_api.h>

extern "C++" {

namespace __heddle {

// Only a C cast drops every qualifier that T may have.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wold-style-cast"
#pragma GCC diagnostic ignored "-Wcast-qual"
template <typename T>
void** untyped(T** address) {
  return (void**)address;
}

template <typename T>
const void* symbol_address(const T& symbol) {
  return (const void*)__builtin_addressof(symbol);
}

template <typename Kernel>
const void* kernel_address(Kernel kernel) {
  return (const void*)kernel;
}
#pragma GCC diagnostic pop

/// Converts the arguments to the kernel's parameter types, and calls `launch` with an array of their addresses.
template <typename... Parameters>
struct KernelArguments {
  template <typename Launch>
  static hipError_t pass(Launch launch, Parameters... arguments) {
    void* addresses[] = {const_cast<void*>(symbol_address(arguments))..., nullptr};
    return launch(addresses);
  }
};

template <typename... Parameters>
KernelArguments<Parameters...> arguments_for(void (*kernel)(Parameters...));

}  // namespace __heddle

#ifdef HIP_TEMPLATE_KERNEL_LAUNCH
// Unlike the macro, this accepts a kernel whose name contains commas. The default for `Kernel` lets the arguments
// select an instance of a kernel template.
template <typename... Arguments, typename Kernel = void (*)(Arguments...)>
inline void hipLaunchKernelGGL(Kernel kernel, const dim3& grid, const dim3& block, unsigned int shared_bytes,
                               hipStream_t stream, Arguments... arguments) {
  const auto launch = [&](void** list) {
    return hipLaunchKernel(__heddle::kernel_address(kernel), grid, block, list, shared_bytes, stream);
  };
  static_cast<void>(decltype(__heddle::arguments_for(kernel))::pass(launch, arguments...));
}
#endif

template <typename T>
inline hipError_t hipMalloc(T** address, size_t bytes) {
  return hipMalloc(__heddle::untyped(address), bytes);
}

template <typename T>
inline hipError_t hipMallocPitch(T** address, size_t* pitch, size_t width, size_t height) {
  return hipMallocPitch(__heddle::untyped(address), pitch, width, height);
}

template <typename T>
inline hipError_t hipMallocManaged(T** address, size_t bytes, unsigned int flags = hipMemAttachGlobal) {
  return hipMallocManaged(__heddle::untyped(address), bytes, flags);
}

template <typename T>
inline hipError_t hipHostMalloc(T** address, size_t bytes, unsigned int flags = hipHostMallocDefault) {
  return hipHostMalloc(__heddle::untyped(address), bytes, flags);
}

template <typename T>
inline hipError_t hipHostAlloc(T** address, size_t bytes, unsigned int flags = hipHostAllocDefault) {
  return hipHostAlloc(__heddle::untyped(address), bytes, flags);
}

template <typename T>
inline hipError_t hipExtHostAlloc(T** address, size_t bytes, unsigned int flags = hipHostAllocDefault) {
  return hipExtHostAlloc(__heddle::untyped(address), bytes, flags);
}

template <typename T>
inline hipError_t hipMallocHost(T** address, size_t bytes) {
  return hipMallocHost(__heddle::untyped(address), bytes);
}

template <typename T>
inline hipError_t hipHostGetDevicePointer(T** device_address, void* host_address, unsigned int flags) {
  return hipHostGetDevicePointer(__heddle::untyped(device_address), host_address, flags);
}

template <typename T>
static inline hipError_t hipMallocAsync(T** address, size_t bytes, hipStream_t stream) {
  return hipMallocAsync(__heddle::untyped(address), bytes, stream);
}

template <typename T>
static inline hipError_t hipMallocAsync(T** address, size_t bytes, hipMemPool_t pool, hipStream_t stream) {
  return hipMallocFromPoolAsync(__heddle::untyped(address), bytes, pool, stream);
}

template <typename T>
static inline hipError_t hipMallocFromPoolAsync(T** address, size_t bytes, hipMemPool_t pool, hipStream_t stream) {
  return hipMallocFromPoolAsync(__heddle::untyped(address), bytes, pool, stream);
}

template <typename T>
inline hipError_t hipGetSymbolAddress(void** address, const T& symbol) {
  return hipGetSymbolAddress(address, __heddle::symbol_address(symbol));
}

template <typename T>
inline hipError_t hipGetSymbolSize(size_t* bytes, const T& symbol) {
  return hipGetSymbolSize(bytes, __heddle::symbol_address(symbol));
}

template <typename T>
static inline hipError_t hipMemcpyToSymbol(const T& symbol, const void* from, size_t bytes, size_t offset = 0,
                                           hipMemcpyKind kind = hipMemcpyHostToDevice) {
  return hipMemcpyToSymbol(__heddle::symbol_address(symbol), from, bytes, offset, kind);
}

template <typename T>
static inline hipError_t hipMemcpyToSymbolAsync(const T& symbol, const void* from, size_t bytes, size_t offset = 0,
                                                hipMemcpyKind kind = hipMemcpyHostToDevice,
                                                hipStream_t stream = nullptr) {
  return hipMemcpyToSymbolAsync(__heddle::symbol_address(symbol), from, bytes, offset, kind, stream);
}

template <typename T>
static inline hipError_t hipMemcpyFromSymbol(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                                             hipMemcpyKind kind = hipMemcpyDeviceToHost) {
  return hipMemcpyFromSymbol(to, __heddle::symbol_address(symbol), bytes, offset, kind);
}

template <typename T>
static inline hipError_t hipMemcpyFromSymbolAsync(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                                                  hipMemcpyKind kind = hipMemcpyDeviceToHost,
                                                  hipStream_t stream = nullptr) {
  return hipMemcpyFromSymbolAsync(to, __heddle::symbol_address(symbol), bytes, offset, kind, stream);
}

template <typename... Parameters, typename... Arguments>
static inline hipError_t hipLaunchKernelEx(const hipLaunchConfig_t* config, void (*kernel)(Parameters...),
                                           Arguments&&... arguments) {
  const auto launch = [&](void** list) { return hipLaunchKernelExC(config, __heddle::kernel_address(kernel), list); };
  return __heddle::KernelArguments<Parameters...>::pass(launch, static_cast<Arguments&&>(arguments)...);
}

template <typename... Parameters>
static inline hipError_t hipLaunchCooperativeKernel(void (*kernel)(Parameters...), dim3 grid, dim3 block,
                                                    void** arguments, unsigned int shared_bytes = 0,
                                                    hipStream_t stream = nullptr) {
  return hipLaunchCooperativeKernel(__heddle::kernel_address(kernel), grid, block, arguments, shared_bytes, stream);
}

template <typename... Parameters>
inline hipError_t hipFuncGetAttributes(hipFuncAttributes* attributes, void (*kernel)(Parameters...)) {
  return hipFuncGetAttributes(attributes, __heddle::kernel_address(kernel));
}

template <typename... Parameters>
inline hipError_t hipFuncSetAttribute(void (*kernel)(Parameters...), hipFuncAttribute attribute, int value) {
  return hipFuncSetAttribute(__heddle::kernel_address(kernel), attribute, value);
}

template <typename... Parameters>
inline hipError_t hipFuncSetCacheConfig(void (*kernel)(Parameters...), hipFuncCache_t config) {
  return hipFuncSetCacheConfig(__heddle::kernel_address(kernel), config);
}

template <typename Kernel>
inline hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel kernel, int block_threads,
                                                               size_t shared_bytes) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, __heddle::kernel_address(kernel), block_threads,
                                                      shared_bytes);
}

template <typename Kernel>
inline hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, Kernel kernel, int block_threads,
                                                                        size_t shared_bytes, unsigned int flags) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, __heddle::kernel_address(kernel), block_threads,
                                                               shared_bytes, flags);
}

template <typename Kernel>
inline hipError_t hipOccupancyAvailableDynamicSMemPerBlock(size_t* shared_bytes, Kernel kernel, int blocks,
                                                           int block_threads) {
  return hipOccupancyAvailableDynamicSMemPerBlock(shared_bytes, __heddle::kernel_address(kernel), blocks,
                                                  block_threads);
}

template <typename SharedBytes, typename Kernel>
inline hipError_t hipOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(int* grid_blocks, int* block_threads,
                                                                         Kernel kernel, SharedBytes shared_bytes,
                                                                         int block_size_limit = 0,
                                                                         unsigned int flags = hipOccupancyDefault) {
  const auto call = [](void* function, int threads) -> size_t {
    return (*static_cast<SharedBytes*>(function))(threads);
  };
  return __heddle_best_block_size(grid_blocks, block_threads, __heddle::kernel_address(kernel), call, &shared_bytes,
                                  block_size_limit, flags);
}

template <typename SharedBytes, typename Kernel>
inline hipError_t hipOccupancyMaxPotentialBlockSizeVariableSMem(int* grid_blocks, int* block_threads, Kernel kernel,
                                                                SharedBytes shared_bytes, int block_size_limit = 0) {
  return hipOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(grid_blocks, block_threads, kernel, shared_bytes,
                                                                block_size_limit);
}

template <typename Kernel>
inline hipError_t hipOccupancyMaxPotentialBlockSizeWithFlags(int* grid_blocks, int* block_threads, Kernel kernel,
                                                             size_t shared_bytes = 0, int block_size_limit = 0,
                                                             unsigned int flags = hipOccupancyDefault) {
  return hipOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
      grid_blocks, block_threads, kernel, [=](int) { return shared_bytes; }, block_size_limit, flags);
}

template <typename Kernel>
inline hipError_t hipOccupancyMaxPotentialBlockSize(int* grid_blocks, int* block_threads, Kernel kernel,
                                                    size_t shared_bytes = 0, int block_size_limit = 0) {
  return hipOccupancyMaxPotentialBlockSize(grid_blocks, block_threads, __heddle::kernel_address(kernel), shared_bytes,
                                           block_size_limit);
}
}
