// Without mask registers, a loop's masks stay as wide as its data.
// RUN: %compile --isa=avx2 --block=256 | FileCheck %s --implicit-check-not=vpack
#include <hip/hip_runtime.h>

// CHECK: vblendvps
__global__ void halve(float* data) {
  float value = data[threadIdx.x];
  while (value > 1) value *= 0.5F;
  data[threadIdx.x] = value;
}
