// A kernel for warps of 64 pays for pairing the GPU's warps only if its lanes interact.
// RUN: hipcc --offload-arch=gfx90a --genco "%s" -o "%t.co"
// RUN: heddle-kernelc compile "%t.co" --sm=90 --kernel=apart | %check APART --implicit-check-not=.shared
// RUN: heddle-kernelc compile "%t.co" --sm=90 --kernel=shuffles | %check PAIRED
// RUN: heddle-kernelc compile "%t.co" --sm=90 --kernel=in_lockstep | %check PAIRED
#include <hip/hip_runtime.h>

// APART: .entry apart
extern "C" __global__ void apart(int* data) { data[threadIdx.x] = static_cast<int>(__lane_id()) + warpSize; }

// PAIRED: call{{.*}}meet_wide
extern "C" __global__ void shuffles(int* data) { data[threadIdx.x] = __shfl_xor(data[threadIdx.x], 32); }

extern "C" __global__ void in_lockstep(int* data) {
  __shared__ int slots[64];
  slots[threadIdx.x] = data[threadIdx.x];
  data[threadIdx.x] = slots[63 - threadIdx.x];
}
