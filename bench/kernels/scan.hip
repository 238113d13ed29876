// An inclusive prefix sum of each block by doubling: little work between many barriers.
#include "bench.h"

#define BLOCK 256

__global__ void scan(int* out, const int* in) {
  __shared__ int sums[BLOCK];
  int i = blockIdx.x * blockDim.x + threadIdx.x, t = threadIdx.x;
  sums[t] = in[i];
  __syncthreads();
  for (int offset = 1; offset < BLOCK; offset *= 2) {
    int before = t >= offset ? sums[t - offset] : 0;
    __syncthreads();
    sums[t] += before;
    __syncthreads();
  }
  out[i] = sums[t];
}

void benchmark() {
  const int n = scaled(1 << 22, BLOCK);
  auto values = random_values<int>(n, -1000, 1000);
  Buffer<int> d_out(n), d_in(values);
  const double ms = measure([&] { LAUNCH(scan, n / BLOCK, BLOCK, d_out.get(), d_in.get()); });

  for (int i = 0; i < n; ++i)
    if (i % BLOCK) values[i] += values[i - 1];
  expect_all(d_out.read(), values);
  report(ms);
}
