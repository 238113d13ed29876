// AMD's extension for timing a single kernel.
#pragma once
#define HIP_INCLUDE_HIP_HIP_EXT_H

#include <hip/hip_runtime.h>

#ifdef __cplusplus
// The default for `Kernel` lets the arguments select an instance of a kernel template.
template <typename... Arguments, typename Kernel = void (*)(Arguments...)>
static inline void hipExtLaunchKernelGGL(Kernel kernel, const dim3& grid, const dim3& block, uint32_t shared_bytes,
                                         hipStream_t stream, hipEvent_t start, hipEvent_t stop, uint32_t flags,
                                         Arguments... arguments) {
  const auto launch = [&](void** list) {
    return hipExtLaunchKernel(__heddle::kernel_address(kernel), grid, block, list, shared_bytes, stream, start, stop,
                              static_cast<int>(flags));
  };
  decltype(__heddle::arguments_for(kernel))::pass(launch, arguments...);
}
#endif
