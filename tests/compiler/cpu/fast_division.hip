// Fast-math still divides, because a refined estimate gives NaN for an infinite divisor, where a GPU gives 0.
// RUN: hipcc --genco -ffast-math %s -o %t.co
// RUN: heddle-kernelc compile --isa=avx2 %t.co | FileCheck %s --implicit-check-not=vrcp --implicit-check-not=vrsqrt
#include <hip/hip_runtime.h>

// CHECK-DAG: vsqrtps
// CHECK-DAG: vdivps
__global__ void divide(float* data, const float* divisors) {
  data[threadIdx.x] = __builtin_sqrtf(data[threadIdx.x]) / divisors[threadIdx.x];
}
