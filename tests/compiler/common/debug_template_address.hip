// Debug information may name a device's function or variable, as a template's argument.
// RUN: hipcc -g -O0 -c %s -o %t.o
// RUN: heddle-kernelc compile --all %t.o | FileCheck %s
// RUN: heddle-kernelc compile --all --sm=90 %t.o | FileCheck %s
#include <hip/hip_runtime.h>

__device__ int next(int x) { return x + 1; }
__device__ int counts[4];
__constant__ int start;

template <int (*step)(int), int* count, int& first>
__global__ void apply() {
  *count = step(first);
}

// CHECK: kernel _Z5apply
template __global__ void apply<next, counts, start>();
