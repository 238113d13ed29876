// A loop with gathers that only one thread of each row enters has no vector form at all.
// RUN: %compile --isa=avx512 --block=8,32 --show=optimize-block | FileCheck %s --implicit-check-not=llvm.ctpop --implicit-check-not=masked.gather
#include <hip/hip_runtime.h>

// CHECK: @llvm.cttz
__global__ void find_roots(int* roots, const int* parents) {
  int node = roots[threadIdx.y * 8 + threadIdx.x]++;
  if (threadIdx.x != 0) return;
  while (parents[node] != node) node = parents[node];
  roots[threadIdx.y * 8] = node;
}
