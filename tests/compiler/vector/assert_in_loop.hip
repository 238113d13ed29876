// An assert does not make its loop divergent.
// RUN: %compile --isa=avx512 --block=256 --show=optimize-block | FileCheck %s --implicit-check-not=gather --implicit-check-not=scatter
#include <hip/hip_runtime.h>

#include <cassert>

// CHECK: heddle_cpu_assert_fail
__global__ void check_rows(const float* data, int rows) {
  for (int row = 0; row < rows; ++row) assert(data[row * 256L + threadIdx.x] >= 0);
}
