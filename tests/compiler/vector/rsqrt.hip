// rsqrtf starts from the CPU's own estimate, a register at a time, unless maths is portable.
// RUN: %compile --isa=avx512 --block=256 | FileCheck %s --check-prefix=AVX512
// RUN: %compile --isa=avx2 --block=256 | FileCheck %s --check-prefix=AVX2
// RUN: %compile --isa=avx512 --block=256 --portable-math | FileCheck %s --check-prefix=PORTABLE --implicit-check-not=vrsqrt
#include <hip/hip_runtime.h>

// AVX512: vrsqrt14ps {{.*}}zmm
// AVX2: vrsqrtps {{.*}}ymm
// PORTABLE: vfmadd
__global__ void invert(float* data) { data[threadIdx.x] = rsqrtf(data[threadIdx.x]); }
