// The kernels of sycl.cpp, written in HIP.
#include <benchmark/benchmark.h>
#include <hip/hip_runtime.h>

#include <stdexcept>

#include "sizes.h"

namespace {

constexpr unsigned kBlock = 256;

void check(hipError_t error) {
  if (error != hipSuccess) throw std::runtime_error(hipGetErrorString(error));
}

__global__ void triad(float* a, const float* b, const float* c, size_t count) {
  const size_t at = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (at < count) a[at] = b[at] + 3 * c[at];
}

__global__ void dot_product(float* a, const float* b, const float* c, size_t count) {
  __shared__ float sums[kBlock];
  float sum = 0;
  for (size_t at = blockIdx.x * kBlock + threadIdx.x; at < count; at += gridDim.x * kBlock) sum += b[at] * c[at];
  sums[threadIdx.x] = sum;
  for (unsigned half = kBlock / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];
  }
  if (threadIdx.x == 0) atomicAdd(a, sums[0]);
}

__global__ void stencil(float* a, const float* b, size_t side) {
  const size_t x = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const size_t y = size_t{blockIdx.y} * blockDim.y + threadIdx.y;
  const size_t at = (y + 1) * kSide + x + 1;
  if (x < side && y < side) a[at] = b[at - 1] + b[at + 1] + b[at - kSide] + b[at + kSide];
}

__global__ void product(float* a, const float* b, const float* c) {
  __shared__ float left[kTile * kTile], right[kTile * kTile];
  const size_t x = threadIdx.x, y = threadIdx.y, column = blockIdx.x * kTile + x, row = blockIdx.y * kTile + y;
  float sum = 0;
  for (size_t start = 0; start < kOrder; start += kTile) {
    left[y * kTile + x] = b[row * kOrder + start + x];
    right[y * kTile + x] = c[(start + y) * kOrder + column];
    __syncthreads();
    for (size_t step = 0; step < kTile; ++step) sum += left[y * kTile + step] * right[step * kTile + x];
    __syncthreads();
  }
  a[row * kOrder + column] = sum;
}

__global__ void nothing() {}

void hip(benchmark::State& state, void (*launch)(float*, float*, float*)) {
  float* arrays[3];
  for (float*& array : arrays) {
    check(hipMalloc(&array, kCount * sizeof(float)));
    check(hipMemset(array, 0, kCount * sizeof(float)));
  }
  const auto run = [&] {
    launch(arrays[0], arrays[1], arrays[2]);
    check(hipDeviceSynchronize());
  };
  run();
  while (state.KeepRunning()) run();
  for (float* array : arrays) check(hipFree(array));
}

void launch_triad(float* a, float* b, float* c) { triad<<<kCount / kBlock, kBlock>>>(a, b, c, kCount); }
void launch_dot(float* a, float* b, float* c) { dot_product<<<1024, kBlock>>>(a, b, c, kCount); }
void launch_stencil(float* a, float* b, float*) {
  stencil<<<dim3(kSide / kBlock, kSide - 2), kBlock>>>(a, b, kSide - 2);
}
void launch_product(float* a, float* b, float* c) {
  product<<<dim3(kOrder / kTile, kOrder / kTile), dim3(kTile, kTile)>>>(a, b, c);
}
void launch_nothing(float*, float*, float*) {
  for (int launch = 0; launch < kLaunches; ++launch) nothing<<<1, 1>>>();
}

BENCHMARK_CAPTURE(hip, triad, launch_triad)->Apply(time_whole_process);
BENCHMARK_CAPTURE(hip, dot, launch_dot)->Apply(time_whole_process);
BENCHMARK_CAPTURE(hip, stencil, launch_stencil)->Apply(time_whole_process);
BENCHMARK_CAPTURE(hip, product, launch_product)->Apply(time_whole_process);
BENCHMARK_CAPTURE(hip, launches, launch_nothing)->Apply(time_whole_process);

}  // namespace
