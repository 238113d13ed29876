// A kernel that calls a device function of another file, which needs -fgpu-rdc.
//   hipcc -fgpu-rdc examples/library/main.hip examples/library/helpers.hip -o squares

#include <hip/hip_runtime.h>

#include <cstdio>

#include "../check.h"

__device__ int square(int value);

__global__ void sum_squares(int* sum) { atomicAdd(sum, square(threadIdx.x + 1)); }

int main() {
  constexpr int kCount = 10;
  int* sum;
  CHECK(hipMallocManaged(&sum, sizeof *sum));
  *sum = 0;
  sum_squares<<<1, kCount>>>(sum);
  CHECK(hipGetLastError());
  CHECK(hipDeviceSynchronize());
  std::printf("The squares of 1 to %d add up to %d\n", kCount, *sum);
  CHECK(hipFree(sum));
}
