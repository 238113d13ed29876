// A loop that all lanes agree on needs no mask, and its counter stays a scalar.
// RUN: %compile --isa=avx512 --block=256 --show=optimize-block | FileCheck %s --implicit-check-not='icmp {{[a-z]+}} <' --implicit-check-not='select <'
#include <hip/hip_runtime.h>

// CHECK: load float
// CHECK: fadd <{{[0-9]+}} x float>
__global__ void add_all(float* out, const float* terms, int count) {
  float sum = threadIdx.x;
  for (int index = 0; index < count; ++index) sum += terms[index];
  out[threadIdx.x] = sum;
}
