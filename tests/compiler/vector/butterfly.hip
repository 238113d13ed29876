// Partners by exclusive or are one run of memory in another order.
// RUN: %compile --isa=avx512 --block=256 | FileCheck %s --implicit-check-not=gather --implicit-check-not=scatter
#include <hip/hip_runtime.h>

// CHECK: vperm
__global__ void exchange(float* out, const float* in, unsigned distance) {
  out[threadIdx.x] = in[threadIdx.x ^ distance];
}
