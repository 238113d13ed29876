// A chunk is a warp, and a shuffle by a constant is a permutation in registers.
// RUN: %compile --isa=avx512 --block=256 --show=tidy-chunk | FileCheck %s --implicit-check-not=gather --implicit-check-not=scatter
#include <hip/hip_runtime.h>

// CHECK: shufflevector <32 x {{i32|float}}> {{.*}} <i32 1, i32 0, i32 3, i32 2,
__global__ void swap_pairs(float* data) { data[threadIdx.x] += __shfl_xor(data[threadIdx.x], 1); }
