// A pass for the CPU runs alone on clang's own output, whose functions name an NVIDIA processor.
// RUN: hipcc --genco -S "%s" -o "%t.ll"
// RUN: heddle-kernelc opt --passes=apply-layout --block=64 --isa=avx2 "%t.ll" | FileCheck "%s" --implicit-check-not=sm_75
// CHECK: define {{.*}}@fill
#include <hip/hip_runtime.h>

extern "C" __global__ void fill(int* values) { values[threadIdx.x] = 1; }
