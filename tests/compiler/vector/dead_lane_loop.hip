// A lane loop may lose its only call, when its branch turns out to be one that no thread takes.
// RUN: %compile | FileCheck %s
#include <hip/hip_runtime.h>

// CHECK: # vector
__global__ void sum_rows(const int* rows, int* sums, int length) {
  int sum = 1;
  if (threadIdx.x >= blockDim.x) {
    for (int k = 0; k < length; ++k) sum += rows[threadIdx.x * length + k];
  }
  sums[threadIdx.x] = sum;
}
