// A loop that waits for another thread yields now and then.
// RUN: %compile --isa=avx512 --block=256 --show=tidy-chunk | FileCheck %s
#include <hip/hip_runtime.h>

// CHECK: call void @heddle.yield()
__global__ void wait_for(const volatile int* flag) {
  while (*flag == 0) {
  }
}
