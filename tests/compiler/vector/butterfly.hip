// An index of the form `id ^ distance` covers contiguous memory in another order, and so needs no gather.
// RUN: %compile --isa=avx512 --block=256 | FileCheck %s --implicit-check-not=gather --implicit-check-not=scatter
#include <hip/hip_runtime.h>

// CHECK: vperm
__global__ void exchange(float* out, const float* in, unsigned distance) {
  out[threadIdx.x] = in[threadIdx.x ^ distance];
}
