// Dot product: a grid-stride loop, then a tree reduction with a barrier at each level.
#include "bench.h"

#define BLOCK 256

__global__ void dot_product(float* partial, const float* a, const float* b, int n) {
  __shared__ float sums[BLOCK];
  int t = threadIdx.x;
  float sum = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) sum += a[i] * b[i];
  sums[t] = sum;
  for (int stride = BLOCK / 2; stride > 0; stride /= 2) {
    __syncthreads();
    if (t < stride) sums[t] += sums[t + stride];
  }
  if (t == 0) partial[blockIdx.x] = sums[0];
}

void benchmark() {
  const int n = scaled(12'000'000, 1), blocks = scaled(2000, 1);
  const auto a = random_values<float>(n, -1, 1), b = random_values<float>(n, -1, 1);
  Buffer<float> d_partial(blocks), d_a(a), d_b(b);
  const double ms = measure([&] { LAUNCH(dot_product, blocks, BLOCK, d_partial.get(), d_a.get(), d_b.get(), n); });

  std::vector<double> want(blocks);
  for (int i = 0; i < n; ++i) want[i / BLOCK % blocks] += double(a[i]) * b[i];
  expect_all(d_partial.read(), want, 1e-4);
  report(ms);
}
