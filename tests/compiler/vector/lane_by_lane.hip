// A kernel that mostly works lane by lane keeps off the registers that slow a CPU down. Its lanes get indices, not
// addresses, and a full chunk runs without looking for the next active lane.
// RUN: %compile --isa=avx512 --block=256 | FileCheck %s --implicit-check-not=zmm
#include <hip/hip_runtime.h>

// CHECK-COUNT-8: incl ({{%[a-z0-9]+,%[a-z0-9]+}},4)
__global__ void count(unsigned* totals, const unsigned char* data, int size) {
  __shared__ unsigned bins[256];
  bins[threadIdx.x] = 0;
  __syncthreads();
  for (int at = threadIdx.x; at < size; at += 256) atomicAdd(&bins[data[at]], 1);
  __syncthreads();
  totals[threadIdx.x] = bins[threadIdx.x];
}
