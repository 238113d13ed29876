// A barrier that only some threads reach does not stop a kernel from being vectorised.
// RUN: %compile --isa=avx512 --block=256 | FileCheck %s
#include <hip/hip_runtime.h>

// CHECK: # vector
__global__ void count_down(int* data) {
  for (int left = data[threadIdx.x]; left > 0; --left) {
    ++data[threadIdx.x];
    __syncthreads();
  }
}
