// A large launch uses non-temporal stores for whole cache lines of results, but not for lines that it also reads.
// RUN: %compile --isa=avx2 --block=256 --kernel=scale | FileCheck %s
// RUN: %compile --isa=avx2 --block=256 --kernel=scale_in_place | FileCheck %s --check-prefix=CACHED
// RUN: %compile --isa=avx2 --block=256 --kernel=scale_and_publish | FileCheck %s --check-prefix=CACHED
#include <hip/hip_runtime.h>

// CHECK: vmovnt
extern "C" __global__ void scale(float* out, const float* in) { out[threadIdx.x] = 2 * in[threadIdx.x]; }

// CACHED-NOT: vmovnt
extern "C" __global__ void scale_in_place(float* data) { data[threadIdx.x] *= 2; }

extern "C" __global__ void scale_and_publish(float* out, const float* in, int* done) {
  out[threadIdx.x] = 2 * in[threadIdx.x];
  __threadfence();
  atomicAdd(done, 1);
}
