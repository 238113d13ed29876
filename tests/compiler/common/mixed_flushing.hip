// Files that flush and files that do not may be linked, and each function keeps its own file's way when it is inlined.
// RUN: hipcc -fgpu-rdc --genco -DKERNEL %s -o %t.kernel.co
// RUN: hipcc -fgpu-rdc --genco -fgpu-flush-denormals-to-zero %s -o %t.square.co
// RUN: heddle-kernelc compile --sm=90 %t.kernel.co %t.square.co | FileCheck %s --implicit-check-not=ftz
#include <hip/hip_runtime.h>

__device__ float square(float x);

#ifdef KERNEL
// CHECK: selp
// CHECK: mul{{.*}}f32
// CHECK: selp
// CHECK: div.rn.f32 [[QUOTIENT:%r[0-9]+]]
// CHECK-NEXT: st{{.*}}[[QUOTIENT]]
__global__ void divide(float* x) { x[0] = square(x[0]) / x[1]; }
#else
__device__ float square(float x) { return x * x; }
#endif
