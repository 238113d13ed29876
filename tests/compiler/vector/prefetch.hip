// A block of many rows prefetches the rows of the next block.
// RUN: %compile --isa=avx2 --block=16,16 | FileCheck %s
#include <hip/hip_runtime.h>

// CHECK: prefetcht1
__global__ void brighten(float* image, int pitch) {
  image[(blockIdx.y * 16L + threadIdx.y) * pitch + blockIdx.x * 16L + threadIdx.x] *= 2;
}
