// A recursive function is called lane by lane, and the rest stays a vector.
// RUN: %compile --isa=avx512 --block=256 | FileCheck %s
#include <hip/hip_runtime.h>

__device__ int paths(int steps) { return steps < 2 ? 1 : paths(steps - 1) + paths(steps - 2); }

// CHECK: # vector
// CHECK: callq _Z5pathsi
__global__ void count_paths(int* data) { data[threadIdx.x] = paths(data[threadIdx.x]); }
