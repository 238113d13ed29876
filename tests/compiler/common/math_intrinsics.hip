// LLVM would lower its maths intrinsics to calls of a C library, so they become calls of the device library instead.
// RUN: %compile --show=lower-atomics | FileCheck %s --implicit-check-not=llvm.exp.f32 --implicit-check-not=frem
#include <hip/hip_runtime.h>

// CHECK: define {{.*}}grow
__global__ void grow(float* data) { *data = __builtin_expf(*data) + __builtin_fmodf(data[1], data[2]); }
