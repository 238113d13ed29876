// An index that advances only under a bounds check still gives contiguous accesses, behind a test at run time.
// RUN: %compile --isa=avx512 --block=64 --show=optimize-block | FileCheck %s
#include <hip/hip_runtime.h>

// CHECK-COUNT-3: call {{.*}} @llvm.masked.load
__global__ void sum_three(const float* in, float* out, int count) {
  int index = 192 * blockIdx.x + threadIdx.x;
#pragma unroll
  for (int turn = 0; turn < 3; ++turn) {
    if (index < count) {
      out[index] = 2 * in[index];
      index += 64;
    }
  }
}
