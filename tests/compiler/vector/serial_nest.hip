// A nest that branches on what it gathers runs lane by lane. So does a loop of table lookups, with AVX2.
// RUN: %compile --isa=avx512 --block=256 --kernel=sort_rows --show=optimize-block | FileCheck %s --implicit-check-not=masked.gather
// RUN: %compile --isa=avx2 --block=256 --kernel=substitute --show=optimize-block | FileCheck %s --implicit-check-not=masked.gather
#include <hip/hip_runtime.h>

// CHECK: @llvm.cttz
extern "C" __global__ void sort_rows(int* values, const int* starts) {
  const int first = starts[threadIdx.x], end = starts[threadIdx.x + 1];
  for (int next = first + 1; next < end; ++next) {
    const int value = values[next];
    int at = next;
    for (; at > first && values[at - 1] > value; --at) values[at] = values[at - 1];
    values[at] = value;
  }
}

extern "C" __global__ void substitute(unsigned char* out, const unsigned char* table, int rounds) {
  unsigned char left = threadIdx.x, right = threadIdx.x + 1;
  for (int round = 0; round < rounds; ++round) {
    left = table[left ^ right];
    right = table[right];
  }
  out[threadIdx.x] = left;
}
