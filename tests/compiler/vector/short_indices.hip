// Unsigned indices, and those of bytes, still gather with 32-bit indices.
// RUN: %compile --isa=avx2 --block=256 | FileCheck %s --implicit-check-not=gatherq
#include <hip/hip_runtime.h>

// CHECK-DAG: vgatherdps
// CHECK-DAG: vpgatherdd
__global__ void weigh(float* out, const unsigned* which, const float* weights, const unsigned char* counts) {
  out[threadIdx.x] = weights[which[threadIdx.x]] * counts[which[threadIdx.x]];
}
