// A chunk is a warp where lanes may exchange values through shared memory with no barrier, and only there.
// RUN: %compile --isa=sse2 --block=256 --kernel=unfenced | FileCheck %s --check-prefix=WARP
// RUN: %compile --isa=sse2 --block=256 --kernel=fenced | FileCheck %s --check-prefix=FREE
#include <hip/hip_runtime.h>

// WARP: width 32
extern "C" __global__ void unfenced(int* data) {
  __shared__ int slots[256];
  slots[threadIdx.x] = data[threadIdx.x];
  data[threadIdx.x] = slots[threadIdx.x ^ 31];
}

// FREE: width {{4|8|16}}
extern "C" __global__ void fenced(int* data) {
  __shared__ int slots[256];
  slots[threadIdx.x] = data[threadIdx.x];
  if (data[0] > 0) slots[threadIdx.x] += data[1];
  __syncthreads();
  data[threadIdx.x] = slots[threadIdx.x ^ 31];
}
