// Each flag picks its instructions.
// RUN: hipcc --genco %s -o %t.co
// RUN: heddle-kernelc compile --sm=90 %t.co | %check=PLAIN
// RUN: hipcc --genco %s -o %t.co -fgpu-flush-denormals-to-zero -fno-gpu-flush-denormals-to-zero
// RUN: heddle-kernelc compile --sm=90 %t.co | %check=PLAIN
// RUN: hipcc --genco %s -o %t.co -fgpu-flush-denormals-to-zero
// RUN: heddle-kernelc compile --sm=90 %t.co | %check=FLUSH
// RUN: hipcc --genco %s -o %t.co -fdenormal-fp-math=preserve-sign
// RUN: heddle-kernelc compile --sm=90 %t.co | %check=FLUSH
// RUN: hipcc --genco %s -o %t.co -ffp-contract=off
// RUN: heddle-kernelc compile --sm=90 %t.co | %check=APART
// RUN: hipcc --genco %s -o %t.co -fno-hip-fp32-correctly-rounded-divide-sqrt
// RUN: heddle-kernelc compile --sm=90 %t.co | %check=LOOSE
// RUN: hipcc --genco %s -o %t.co -fgpu-approx-transcendentals
// RUN: heddle-kernelc compile --sm=90 %t.co | %check=QUICK
// RUN: hipcc --genco %s -o %t.co -ffast-math
// RUN: heddle-kernelc compile --sm=90 %t.co | %check=FAST
#include <hip/hip_runtime.h>

// PLAIN-DAG: fma.rn.f32
// PLAIN-DAG: div.rn.f32
// PLAIN-DAG: sqrt.rn.f32
// FLUSH-DAG: fma.rn.ftz.f32
// FLUSH-DAG: div.rn.ftz.f32
// FLUSH-DAG: sqrt.rn.ftz.f32
// APART: mul.rn.f32
// APART: add.rn.f32
// LOOSE-DAG: div.full.f32
// LOOSE-DAG: sqrt.approx.f32
// QUICK: sin.approx.f32
// FAST-DAG: div.approx.f32
// FAST-DAG: sin.approx.f32
__global__ void compute(float* x) {
  x[0] = x[1] * x[2] + x[3];
  x[4] = x[5] / x[6];
  x[7] = sqrtf(x[8]);
  x[9] = sinf(x[10]);
}
