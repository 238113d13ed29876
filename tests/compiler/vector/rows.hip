// A block that is narrower than the vector still reads whole rows, and broadcasts what a row shares.
// RUN: %compile --isa=avx512 --block=16,16 --show=optimize-block | FileCheck %s --implicit-check-not=gather --implicit-check-not=scatter
#include <hip/hip_runtime.h>

// CHECK-DAG: load <16 x float>
// CHECK-DAG: load float
__global__ void scale_rows(float* data, const float* gains, int pitch) {
  const int row = threadIdx.y;
  const int column = threadIdx.x;
  data[row * pitch + column] *= gains[row];
}
