// With AVX2, a store to shared or private memory in some lanes is a blend. One to global memory must stay masked.
// RUN: %compile --isa=avx2 --block=256 --kernel=to_shared | FileCheck %s --check-prefix=BLEND
// RUN: %compile --isa=avx2 --block=256 --kernel=to_private | FileCheck %s --check-prefix=BLEND
// RUN: %compile --isa=avx2 --block=256 --kernel=to_global | FileCheck %s --check-prefix=GLOBAL
#include <hip/hip_runtime.h>

// BLEND-NOT: vpmaskmovd %ymm
// BLEND: vblendvps
// BLEND-NOT: vpmaskmovd %ymm
extern "C" __global__ void to_shared(const int* data, int* first) {
  __shared__ int kept[256];
  if (data[threadIdx.x] > 0) kept[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  *first = kept[*first];
}

extern "C" __global__ void to_private(int* data, int count) {
  int kept[64];
  for (int index = 0; index < count; ++index) {
    if (data[threadIdx.x] > index) kept[index] = index;
  }
  data[threadIdx.x] = kept[count / 2];
}

// GLOBAL: vpmaskmovd %ymm
extern "C" __global__ void to_global(int* data) {
  if (data[threadIdx.x] > 0) data[threadIdx.x] = 0;
}
