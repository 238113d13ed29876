// A bounds check becomes a mask, and neighbouring threads' accesses become one vector access.
// RUN: %compile --isa=avx512 --block=256 --show=optimize-block | FileCheck %s --implicit-check-not=gather --implicit-check-not=scatter
#include <hip/hip_runtime.h>

// CHECK: @llvm.masked.load.v{{[0-9]+}}f32
// CHECK: @llvm.masked.store.v{{[0-9]+}}f32
__global__ void negate(float* data, int count) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) data[index] = -data[index];
}
