// A histogram of bytes: atomics on a block's shared bins, which are then added to the global ones.
#include "bench.h"

#define BINS 256

__global__ void histogram(unsigned* bins, const unsigned char* data, int n) {
  __shared__ unsigned block_bins[BINS];
  int t = threadIdx.x;
  block_bins[t] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    atomicAdd(&block_bins[data[i]], 1u);
  __syncthreads();
  atomicAdd(&bins[t], block_bins[t]);
}

void benchmark() {
  const int n = scaled(12'000'000, 1), blocks = scaled(500, 1);
  auto data = random_values<unsigned char>(n, 0, 128);
  for (unsigned char& byte : data) byte += random_bits() >> 25;  // Peaked in the middle.
  Buffer<unsigned> d_bins(BINS);
  Buffer<unsigned char> d_data(data);
  const double ms =
      measure([&] { LAUNCH(histogram, blocks, BINS, d_bins.get(), d_data.get(), n); }, [&] { d_bins.fill(0); });

  std::vector<unsigned> want(BINS);
  for (unsigned char byte : data) ++want[byte];
  expect_all(d_bins.read(), want);
  report(ms);
}
