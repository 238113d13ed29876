// Neither a grid's barrier, nor a queue from which a whole warp takes its work, is a wait for a lane of the same warp.
// RUN: %compile --sm=90 --kernel=in_steps | FileCheck %s --implicit-check-not=heddle_meet
// RUN: %compile --sm=90 --kernel=from_queue | FileCheck %s --implicit-check-not=heddle_meet
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_runtime.h>

// CHECK: shfl.sync
extern "C" __global__ void in_steps(float* data) {
  while (data[0] > 0) {
    data[threadIdx.x] = __shfl_xor(data[threadIdx.x + 1], 1);
    cooperative_groups::this_grid().sync();
  }
}

extern "C" __global__ void from_queue(int* next, int* data, int count) {
  for (;;) {
    int item = 0;
    if (threadIdx.x % warpSize == 0) item = atomicAdd(next, 1);
    item = __shfl(item, 0);
    if (item >= count) break;
    data[item * warpSize + threadIdx.x] = item;
  }
}
