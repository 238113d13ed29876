// A shared library that is built in two versions. Their kernels have the same name and, once one library replaces the
// other, probably the same address.
#include <hip/hip_runtime.h>

__device__ int launches = 0;

__global__ void report(int* out) { *out = VERSION * 10 + ++launches; }

/// Leaves the kernel pending, and returns its address.
extern "C" const void* start(int* out) {
  report<<<1, 1>>>(out);
  return reinterpret_cast<const void*>(report);
}
