// The smallest useful HIP program: y = a * x + y, with one thread for each element.

#include <hip/hip_runtime.h>

#include <cstdio>
#include <vector>

#include "check.h"

__global__ void saxpy(int count, float a, const float* x, float* y) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) y[index] = a * x[index] + y[index];
}

int main() {
  constexpr int kCount = 1'000'000;
  constexpr int kBlock = 256;
  constexpr size_t kBytes = kCount * sizeof(float);

  std::vector<float> x(kCount), y(kCount, 1.0f);
  for (int index = 0; index < kCount; ++index) x[index] = index;

  float *device_x, *device_y;
  CHECK(hipMalloc(&device_x, kBytes));
  CHECK(hipMalloc(&device_y, kBytes));
  CHECK(hipMemcpy(device_x, x.data(), kBytes, hipMemcpyHostToDevice));
  CHECK(hipMemcpy(device_y, y.data(), kBytes, hipMemcpyHostToDevice));

  saxpy<<<(kCount + kBlock - 1) / kBlock, kBlock>>>(kCount, 2.0f, device_x, device_y);
  CHECK(hipGetLastError());

  // The copy waits for the kernel.
  CHECK(hipMemcpy(y.data(), device_y, kBytes, hipMemcpyDeviceToHost));
  CHECK(hipFree(device_x));
  CHECK(hipFree(device_y));

  int right = 0;
  for (int index = 0; index < kCount; ++index) right += y[index] == 2.0f * index + 1.0f;

  hipDeviceProp_t device;
  CHECK(hipGetDeviceProperties(&device, 0));
  std::printf("saxpy on %s: %d of %d results are right\n", device.name, right, kCount);
  return right == kCount ? 0 : 1;
}
