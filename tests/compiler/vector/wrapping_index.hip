// An unsigned index may wrap within a row, so a scalar test chooses between a contiguous access and a gather.
// RUN: %compile --isa=avx512 --block=256 --show=optimize-block | FileCheck %s
#include <hip/hip_runtime.h>

// CHECK-DAG: load <{{[0-9]+}} x float>
// CHECK-DAG: @llvm.masked.gather
__global__ void shift(float* out, const float* in, unsigned offset) { out[threadIdx.x] = in[threadIdx.x + offset]; }
