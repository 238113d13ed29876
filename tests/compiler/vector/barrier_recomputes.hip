// Ids and arguments are computed again after a barrier, and nothing is saved.
// RUN: %compile --isa=avx512 --block=256 --show=optimize-block | FileCheck %s --implicit-check-not=heddle.scratch --implicit-check-not='call void @__heddle_barrier'
#include <hip/hip_runtime.h>

// CHECK: dispatch:
__global__ void reverse(int* data) {
  __shared__ int tile[256];
  tile[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = tile[255 - threadIdx.x];
}
