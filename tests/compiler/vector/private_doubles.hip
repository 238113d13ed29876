// Clearing a private array of doubles does not make its lanes interleave by halves.
// RUN: %compile --isa=avx2 --block=256 --show=optimize-block | FileCheck %s --implicit-check-not="masked.load.v{{[0-9]+}}i32"
#include <hip/hip_runtime.h>

// CHECK: @heddle.scratch
// CHECK-NOT: shl {{.*}}<{{[0-9]+}} x i64> {{.*}}32
__global__ void smooth(double* data, int count, int pick) {
  double window[100] = {};
  if (data[threadIdx.x] < 0) return;
  for (int index = 0; index < count; ++index) window[index] = data[index * 256L + threadIdx.x];
  data[threadIdx.x] = window[pick];
}
