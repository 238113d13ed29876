// A call through a pointer becomes a choice among direct calls, which are inlined.
// RUN: %compile --show=lower-atomics | FileCheck %s --implicit-check-not='call {{.*}} %{{[0-9]+}}('
#include <hip/hip_runtime.h>

__device__ int twice(int value) { return value * 2; }
__device__ int square(int value) { return value * value; }
__device__ int (*table[])(int) = {twice, square};

// CHECK: switch i64
// CHECK: call void @llvm.trap()
__global__ void choose(int* data) { *data = table[data[1]](*data); }
