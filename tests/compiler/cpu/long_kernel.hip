// A long kernel is optimised in regions and compiled in parts.
// RUN: %compile --block=64 --show=outline-regions | FileCheck %s --check-prefix=REGIONS
// RUN: heddle-kernelc compile %t.co --block=64 --show=split-long-functions | FileCheck %s --check-prefix=PARTS
// RUN: heddle-kernelc compile %t.co --sm=90 --time-passes 2>&1 >/dev/null | FileCheck %s --check-prefix=TIMES
#include <hip/hip_runtime.h>

#define TIMES_4(x) x x x x
#define TIMES_256(x) TIMES_4(TIMES_4(TIMES_4(TIMES_4(x))))

// REGIONS: "heddle-region"
// PARTS: musttail call void @{{.*}}.part
// TIMES: ms optimize-for-gpu
// TIMES: ms total
__global__ void long_kernel(float* data, int count) {
  float value = data[threadIdx.x];
  TIMES_256(for (int index = 0; index < count; ++index) value = value * data[index + threadIdx.x] + 1;
            data[threadIdx.x] = value;)
}
