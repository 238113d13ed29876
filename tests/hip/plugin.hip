// Built in two versions, whose kernels have one name and, once one replaces the other, likely one address.
#include <hip/hip_runtime.h>

__device__ int launches = 0;

__global__ void report(int* out) { *out = VERSION * 10 + ++launches; }

/// Leaves the kernel pending, and returns its address.
extern "C" const void* start(int* out) {
  report<<<1, 1>>>(out);
  return reinterpret_cast<const void*>(report);
}
