// Lanes meet where they may exchange values through shared memory with no barrier, and only there.
// RUN: %compile --sm=90 --kernel=unfenced | FileCheck %s --check-prefix=MEET
// RUN: %compile --sm=90 --kernel=with_update | FileCheck %s --check-prefix=MEET
// RUN: %compile --sm=90 --kernel=after_lock | FileCheck %s --check-prefix=MEET
// RUN: %compile --sm=90 --kernel=swaps | FileCheck %s --check-prefix=FREE
// RUN: %compile --sm=90 --kernel=fenced | FileCheck %s --check-prefix=FREE
// RUN: %compile --sm=90 --kernel=with_lock | FileCheck %s --check-prefix=LOCK
#include <hip/hip_runtime.h>

// MEET: st.shared
// MEET: bar.warp.sync -1;
// MEET: ld.shared
// MEET-NOT: bar.warp.sync
// MEET: ld.shared
extern "C" __global__ void unfenced(int* data) {
  __shared__ int slots[256];
  slots[threadIdx.x] = data[threadIdx.x];
  data[threadIdx.x] = slots[threadIdx.x ^ 31] + slots[threadIdx.x ^ 1];
}

extern "C" __global__ void with_update(int* data) {
  __shared__ int slots[256];
  slots[threadIdx.x] = data[threadIdx.x];
  const int factor = slots[threadIdx.x ^ 31] + slots[threadIdx.x ^ 1];
  for (int seen = 0, expected = 1; seen != expected;) {
    expected = seen;
    seen = atomicCAS(data, expected, expected * factor);
  }
}

extern "C" __global__ void after_lock(int* lock, int* data) {
  __shared__ int slots[256];
  if (threadIdx.x == 0) {
    while (atomicCAS(lock, 0, 1) != 0) {
    }
  }
  __syncthreads();
  slots[threadIdx.x] = data[threadIdx.x];
  data[threadIdx.x] = slots[threadIdx.x ^ 31] + slots[threadIdx.x ^ 1];
}

// FREE-NOT: bar.warp.sync
extern "C" __global__ void swaps(int* data) {
  __shared__ int slots[256];
  const unsigned own = threadIdx.x, other = own ^ 1;
  slots[own] = data[own];
  __syncthreads();
  if (const int low = slots[own], high = slots[other]; own < other && low > high) {
    slots[own] = high;
    slots[other] = low;
  }
  __syncthreads();
  data[own] = slots[own];
}

extern "C" __global__ void fenced(int* data) {
  __shared__ int slots[256];
  slots[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = slots[threadIdx.x ^ 31];
}

// A plain warp barrier would wait for the lanes that spin.
// LOCK: call{{.*}}heddle_meet
extern "C" __global__ void with_lock(int* lock, int* data) {
  __shared__ int slots[256];
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  slots[threadIdx.x] = slots[data[0]];
  atomicExch(lock, 0);
}
