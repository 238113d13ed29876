// Where each thread has a row of its own, the vectors lie along the row.
// RUN: %compile --isa=avx2 --block=256 --show=optimize-block | FileCheck %s --implicit-check-not=gather --implicit-check-not=scatter
#include <hip/hip_runtime.h>

// CHECK: fmul <8 x float>
__global__ void scale_rows(float* out, const float* in, const float* factors, int length) {
  const float factor = factors[threadIdx.x];
  const long row = long(threadIdx.x) * length;
  for (int at = 0; at < length; ++at) out[row + at] = factor * in[row + at];
}
