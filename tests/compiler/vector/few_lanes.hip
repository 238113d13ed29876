// A loop with gathers runs as a vector while many lanes are active, and the last few finish one by one.
// RUN: %compile --isa=avx512 --block=256 --show=optimize-block | FileCheck %s
#include <hip/hip_runtime.h>

// CHECK-DAG: @llvm.ctpop
// CHECK-DAG: @llvm.masked.gather
// CHECK-DAG: @llvm.cttz
__global__ void find_roots(int* roots, const int* parents) {
  int node = threadIdx.x;
  while (parents[node] != node) node = parents[node];
  roots[threadIdx.x] = node;
}
