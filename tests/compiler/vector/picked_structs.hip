// AVX2 loads a struct at any index once for each lane, and narrow members travel in words.
// RUN: %compile --isa=avx2 --block=256 --kernel=pick --show=optimize-block | FileCheck %s --check-prefix=PICK --implicit-check-not=gather
// RUN: %compile --isa=avx512 --block=256 --kernel=mix --show=prefetch-next-block | FileCheck %s --check-prefix=MIX
#include <hip/hip_runtime.h>

// PICK: load
extern "C" __global__ void pick(const float4* points, const int* which, float* out) {
  const float4 point = points[which[threadIdx.x]];
  out[threadIdx.x] = point.x * point.y + point.z * point.w;
}

struct Eight {
  short values[8];
};

// MIX: load <4 x i32>
extern "C" __global__ void mix(const Eight* in, int* out) {
  int sum = 0;
  for (const short value : in[threadIdx.x].values) sum = 3 * sum + value;
  out[threadIdx.x] = sum;
}
