// A kernel that runs only once it is linked with link_callee.hip.
#include <hip/hip_runtime.h>

__device__ int scale(int value);

extern "C" __global__ void call_scale(int* values) { values[threadIdx.x] = scale(values[threadIdx.x]); }
