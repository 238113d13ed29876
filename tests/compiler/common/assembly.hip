// Assembly is refused when the file is built, with its place and its kernel.
// RUN: not hipcc --genco %s -o %t.co 2>&1 | FileCheck %s
#include <hip/hip_runtime.h>

// CHECK: assembly.hip:[[@LINE+2]]:{{.*}} error: inline assembly cannot run
// CHECK: the kernel idle() needs it
__device__ void nap() { asm volatile("s_sleep 1"); }
__global__ void idle() { nap(); }
