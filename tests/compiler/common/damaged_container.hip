// A damaged or truncated container is refused with the cause.
// RUN: hipcc --genco %s -o %t.co && head -c 200 %t.co > %t.short
#include <hip/hip_runtime.h>

// RUN: not heddle-kernelc compile %t.short 2>&1 | FileCheck %s --check-prefix=SHORT
// SHORT: the device code is truncated
// RUN: printf damage | dd of=%t.co bs=1 seek=300 conv=notrunc status=none
// RUN: not heddle-kernelc compile %t.co 2>&1 | FileCheck %s --check-prefix=DAMAGED
// DAMAGED: the device code is damaged
__global__ void clear(int* out) { *out = 0; }
