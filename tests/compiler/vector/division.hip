// Integer division, which x86 has no vector for, goes through doubles.
// RUN: %compile --isa=avx512 --block=256 | FileCheck %s --implicit-check-not=idiv
#include <hip/hip_runtime.h>

// CHECK: vcvttpd2dq
__global__ void divide(int* data, int divisor) { data[threadIdx.x] /= divisor; }
