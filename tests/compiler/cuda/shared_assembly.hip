// A ds instruction's address is the low half of a generic pointer, so it is compared with a generic pointer.
// RUN: %compile --sm=90 | FileCheck "%s"
#include <hip/hip_runtime.h>

// CHECK: mov.b64 [[ANCHOR:%rd[0-9]+]], {{.*}}shared_anchor;
// CHECK-NEXT: cvta.shared.u64 {{.*}}, [[ANCHOR]];
__global__ void read(int* out) {
  __shared__ int tile[32];
  tile[threadIdx.x] = out[threadIdx.x];
  asm volatile("ds_read_b32 %0, %1" : "=v"(*out) : "v"(unsigned(uintptr_t(tile)) + 4 * out[32]) : "memory");
}
