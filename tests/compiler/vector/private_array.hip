// The lanes' copies of a private array are interleaved, so a shared index needs no gather.
// RUN: %compile --isa=avx512 --block=256 --show=optimize-block | FileCheck %s --implicit-check-not=gather --implicit-check-not=scatter
#include <hip/hip_runtime.h>

// CHECK: @heddle.scratch
__global__ void smooth(float* data, int count, int pick) {
  float window[100] = {};
  for (int index = 0; index < count; ++index) window[index] = data[index * 256L + threadIdx.x];
  data[threadIdx.x] = window[pick];
}
