// A loop in which each thread walks its own stretch of memory runs lane by lane. It reads the next lane's bounds
// and prefetches the next stretches first, and stores its result once.
// RUN: %compile --isa=avx512 --block=256 --show=optimize-block | FileCheck %s --implicit-check-not=gather --implicit-check-not=scatter
#include <hip/hip_runtime.h>

// CHECK: {{^}}each_lane
// CHECK: load volatile i32
// CHECK: @llvm.prefetch
// CHECK: fadd float
// CHECK-NOT: store
// CHECK: br i1
__global__ void sum_rows(float* sums, const int* starts, const float* values) {
  float sum = 0;
  for (int at = starts[threadIdx.x]; at < starts[threadIdx.x + 1]; ++at) sum += values[at];
  sums[threadIdx.x] = sum;
}
