// Sites rise in lockstep order, and a loop that holds one ends with one.
// RUN: %compile --scalar --show=lower-to-fibers | FileCheck %s
#include <hip/hip_runtime.h>

// CHECK-DAG: @heddle_cpu_shuffle(i32 0,
// CHECK-DAG: @heddle_cpu_step(i32 1)
// CHECK-DAG: @heddle_cpu_ballot(i32 2,
__global__ void rotate(int* data, int count) {
  int value = data[threadIdx.x];
  for (int step = 0; step < count; ++step) value = __shfl(value, threadIdx.x + 1);
  data[threadIdx.x] = __ballot(value > 0);
}
