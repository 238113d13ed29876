// A lock that lanes of one warp contend for needs threads that can overtake each other.
// RUN: %compile --isa=avx512 --block=256 | FileCheck %s
#include <hip/hip_runtime.h>

// CHECK: # scalar, because it spins on a lock
__global__ void critical(int* lock, int* count) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  ++*count;
  __threadfence();
  atomicExch(lock, 0);
}
