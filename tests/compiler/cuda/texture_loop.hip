// A loop of texture reads looks for a mipmap's first level once.
// RUN: %compile --sm=90 | FileCheck %s
#include <hip/hip_runtime.h>

// CHECK: @table ld.global
// CHECK: {{^}}$L__BB
// CHECK-NOT: @table
// CHECK: tex.2d
// CHECK-NOT: @table
__global__ void copy_row(hipTextureObject_t texture, float* row, unsigned width) {
  unsigned x = 0;
  do {
    row[x] = tex2D<float>(texture, x, 0);
  } while (++x < width);
}
