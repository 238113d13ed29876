// The members of an array of structs are read and written with contiguous vector accesses.
// RUN: %compile --isa=avx512 --block=256 --show=optimize-block | FileCheck %s --implicit-check-not=gather --implicit-check-not=scatter
#include <hip/hip_runtime.h>

// CHECK: shufflevector
__global__ void turn(float4* points) {
  const float4 point = points[threadIdx.x];
  points[threadIdx.x] = make_float4(point.x + point.y, point.y * point.z, point.z - point.w, point.w * point.x);
}
