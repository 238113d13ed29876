// Lanes that add to one address combine their terms first.
// RUN: %compile --isa=avx512 --block=256 --show=tidy-chunk | FileCheck %s
#include <hip/hip_runtime.h>

// CHECK: @llvm.vector.reduce.add
// CHECK-NEXT: atomicrmw add
__global__ void total(unsigned* sum, const unsigned* terms) { atomicAdd(sum, terms[threadIdx.x]); }
