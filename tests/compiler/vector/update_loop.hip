// A loop that only updates global memory runs a lane at a time, so its counter is a scalar.
// RUN: %compile --isa=avx2 --block=256 --show=optimize-block | FileCheck %s
#include <hip/hip_runtime.h>

// CHECK: and i32 {{.*}}, 31
// CHECK: atomicrmw add
__global__ void count(int* bins, unsigned total, unsigned step) {
  for (unsigned index = threadIdx.x; index < total; index += step) atomicAdd(bins + (index & 31), 1);
}
