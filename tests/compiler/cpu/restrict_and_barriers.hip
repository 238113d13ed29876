// After a barrier, a __restrict__ pointer is read again: another thread may have written there.
// RUN: %compile --scalar --show=fuse-multiply-adds | FileCheck %s
#include <hip/hip_runtime.h>

// CHECK: call void @__heddle_barrier()
// CHECK: load i32
__global__ void pass_on(int* __restrict__ data, int* __restrict__ out) {
  const int before = data[0];
  __syncthreads();
  out[threadIdx.x] = data[0] - before;
}
