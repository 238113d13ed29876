// Multiply-adds are fused only where the CPU can, and before the pipeline splits into vector and scalar mode.
// RUN: %compile --isa=avx2 --show=fuse-multiply-adds | FileCheck %s --implicit-check-not=contract
#include <hip/hip_runtime.h>

// RUN: %compile --isa=sse2 --show=fuse-multiply-adds | FileCheck %s --check-prefix=OLD --implicit-check-not=llvm.fma
// CHECK: call float @llvm.fma.f32
// OLD: fmul float
__global__ void scale(float* data, float a, float b) { data[threadIdx.x] = data[threadIdx.x] * a + b; }
