// A function that no module defines is named, with its place.
// RUN: hipcc --genco %s -o %t.co && not heddle-kernelc compile %t.co 2>&1 | FileCheck %s
#include <hip/hip_runtime.h>

__device__ int elsewhere(int);

// CHECK: undefined.hip:[[@LINE+1]]:{{.*}} error: elsewhere(int) has no definition in device code, in call(int*)
__global__ void call(int* out) { *out = elsewhere(1); }
