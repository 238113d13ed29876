// The module that api/modules.hip and api/functions.hip load.
#include <hip/hip_runtime.h>

__device__ int addend = 5;
__managed__ int launches = 100;
texture<float> samples;

extern "C" __global__ void add(char /*shifts_the_rest*/, int* values) {
  const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
  values[index] += addend;
  if (index == 0) ++launches;
}

extern "C" __global__ void fetch(int* values) {
  values[threadIdx.x] = static_cast<int>(tex1Dfetch(samples, threadIdx.x));
}
