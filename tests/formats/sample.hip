// The source of container_v*.co. They are never built again: they stand for what users have stored.
#include <hip/hip_runtime.h>

__device__ int counts[3] = {10, 20, 30};
__device__ int* last_count = &counts[2];

__device__ float grow(float value) { return expf(value); }
__device__ float (*step)(float) = grow;

extern "C" __global__ __launch_bounds__(64) void sample(char scale, float* data) {
  __shared__ float tile[64];
  tile[threadIdx.x] = step(data[threadIdx.x]) * scale;
  __syncthreads();
  data[threadIdx.x] = __shfl_xor(tile[63 - threadIdx.x], 1) + *last_count;
  atomicAdd(counts, 1);
}
