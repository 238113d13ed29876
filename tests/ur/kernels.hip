// The kernels that the Unified Runtime tests load.
#include <heddle/work_item.h>
#include <hip/hip_cooperative_groups.h>

#include "kernels.h"

using heddle::global_id;

__device__ int table[4] = {1, 2, 3, 4};

extern "C" __global__ void add(int* values, int amount) { values[global_id(0)] += amount; }
extern "C" __global__ void multiply(int* values, int factor) { values[global_id(0)] *= factor; }
extern "C" __global__ void use_table(int* values) { values[global_id(0)] = table[global_id(0)]++; }
extern "C" __global__ void fail() { __trap(); }

extern "C" __global__ void take_values(double* sum, char small, Mixed mixed, double real, const int* absent) {
  *sum = small + mixed.tag + mixed.weight + mixed.counts[2] + real + (absent == nullptr ? 0 : 1e6);
}

extern "C" __global__ void note_ids(size_t* ids) {
  const unsigned x = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned y = blockIdx.y * blockDim.y + threadIdx.y;
  const unsigned z = blockIdx.z * blockDim.z + threadIdx.z;
  size_t* own = ids + 4 * (x + gridDim.x * blockDim.x * (y + gridDim.y * blockDim.y * z));
  for (unsigned axis = 0; axis < 3; ++axis) own[axis] = global_id(axis);
  own[3] = blockDim.x * blockDim.y * blockDim.z;
}

// Every kind of local memory at once, so that any overlap shows.
extern "C" __global__ __launch_bounds__(64) void mirror(char* bytes, int* values, double* reals) {
  __shared__ int fixed[64];
  extern __shared__ int sized_by_launch[];
  const unsigned own = threadIdx.x;
  const unsigned other = blockDim.x - 1 - own;
  bytes[own] = static_cast<char>(own);
  reals[own] = values[global_id(0)];
  fixed[own] = static_cast<int>(1000 * own);
  sized_by_launch[own] = static_cast<int>(100000 * own);
  __syncthreads();
  values[global_id(0)] = bytes[other] + static_cast<int>(reals[other]) + fixed[other] + sized_by_launch[other];
}

extern "C" __global__ void sample(hipSurfaceObject_t to, hipSurfaceObject_t, hipTextureObject_t from) {
  const int x = static_cast<int>(global_id(0));
  surf2Dwrite(tex2D<float>(from, static_cast<float>(x) - 0.5F, 0.5F), to, x * static_cast<int>(sizeof(float)), 0);
}

extern "C" __global__ void meet(unsigned* arrived) {
  atomicAdd(arrived, 1);
  while (atomicAdd(arrived, 0) < gridDim.x) {
  }
  cooperative_groups::this_grid().sync();
}

// `counts` holds how many groups are running, and the most that ever were.
extern "C" __global__ void count_running(unsigned* counts) {
  atomicMax(&counts[1], atomicAdd(&counts[0], 1) + 1);
  for (int round = 0; round < 1000; ++round) atomicAdd(&counts[0], 0);
  atomicSub(&counts[0], 1);
}

// Each launch counts itself in, and waits a good while for the others. `counts[1]` is how many saw them all come.
extern "C" __global__ void await_launches(unsigned* counts, unsigned launches) {
  atomicAdd(counts, 1);
  for (unsigned looks = 0; looks < 1U << 28 && atomicAdd(counts, 0) < launches; ++looks) {
  }
  if (atomicAdd(counts, 0) == launches) atomicAdd(counts + 1, 1);
}
