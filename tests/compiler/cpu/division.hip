// Division cannot trap, and a divisor that threads share is tested once.
// RUN: %compile --scalar --show=fuse-multiply-adds | FileCheck %s
#include <hip/hip_runtime.h>

// CHECK: [[SAFE:%.*]] = select i1 {{.*}}, i32 1, i32
// CHECK: sdiv i32 {{.*}}, [[SAFE]]
__global__ void divide(int* data, int divisor) { data[threadIdx.x] /= divisor; }
