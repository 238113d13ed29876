// Moves each block's positive values to its front, in order. It ranks them with a ballot, for any
// warp size.
#include "bench.h"

#define BLOCK 256

// How many threads before this one in the block have `keep` set.
__device__ int kept_before(int keep, int* scratch) {
  int lane = threadIdx.x % warpSize, warp = threadIdx.x / warpSize;
  unsigned long long votes = __ballot(keep);
  if (lane == 0) scratch[warp] = __popcll(votes);
  __syncthreads();
  int count = __popcll(votes & ((1ull << lane) - 1));
  for (int earlier = 0; earlier < warp; ++earlier) count += scratch[earlier];
  return count;
}

__global__ void compact(int* out, int* counts, const int* in) {
  __shared__ int scratch[BLOCK];
  int value = in[blockIdx.x * blockDim.x + threadIdx.x], keep = value > 0;
  int slot = kept_before(keep, scratch);
  if (keep) out[blockIdx.x * BLOCK + slot] = value;
  if (threadIdx.x == BLOCK - 1) counts[blockIdx.x] = slot + keep;
}

void benchmark() {
  const int n = scaled(1 << 22, BLOCK), blocks = n / BLOCK;
  const auto in = random_values<int>(n, -1000, 1000);
  Buffer<int> d_out(n), d_counts(blocks), d_in(in);
  const double ms = measure([&] { LAUNCH(compact, blocks, BLOCK, d_out.get(), d_counts.get(), d_in.get()); });

  std::vector<int> want(n, -1), counts(blocks);
  for (int i = 0; i < n; ++i)
    if (in[i] > 0) want[i / BLOCK * BLOCK + counts[i / BLOCK]++] = in[i];
  expect_all(d_out.read(), want);
  expect_all(d_counts.read(), counts);
  report(ms);
}
