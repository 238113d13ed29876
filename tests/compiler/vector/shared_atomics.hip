// A block runs on one worker, so atomics on shared memory take no lock.
// RUN: %compile --isa=avx512 --block=256 | FileCheck %s --implicit-check-not='lock '
#include <hip/hip_runtime.h>

// CHECK: # vector
__global__ void count(unsigned* data) {
  __shared__ unsigned bins[256];
  bins[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&bins[data[threadIdx.x] % 256], 1);
  __syncthreads();
  data[threadIdx.x] = bins[threadIdx.x];
}
