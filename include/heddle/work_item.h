// For HIP kernels that Unified Runtime launches, whose ranges may start at an offset. `axis` is 0, 1 or 2.
#pragma once

#include <hip/hip_runtime.h>

namespace heddle {

/// The offset at which the launch's range starts. It is 0 in a launch through HIP.
__device__ inline size_t global_offset(unsigned axis) {
  return axis == 0 ? __heddle_global_offset_x() : axis == 1 ? __heddle_global_offset_y() : __heddle_global_offset_z();
}

/// This thread's global id, including the offset.
__device__ inline size_t global_id(unsigned axis) {
  const unsigned within = axis == 0   ? blockIdx.x * blockDim.x + threadIdx.x
                          : axis == 1 ? blockIdx.y * blockDim.y + threadIdx.y
                                      : blockIdx.z * blockDim.z + threadIdx.z;
  return global_offset(axis) + within;
}

}  // namespace heddle
