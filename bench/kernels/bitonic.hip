// Bitonic sort of each block's keys in shared memory: XOR partners and data-dependent swaps.
#include "bench.h"

#define BLOCK 256

__global__ void bitonic_sort(unsigned* out, const unsigned* in) {
  __shared__ unsigned keys[BLOCK];
  int i = blockIdx.x * blockDim.x + threadIdx.x, t = threadIdx.x;
  keys[t] = in[i];
  __syncthreads();
  for (int size = 2; size <= BLOCK; size *= 2) {
    for (int stride = size / 2; stride > 0; stride /= 2) {
      int partner = t ^ stride;
      if (partner > t) {
        unsigned low = keys[t], high = keys[partner];
        if ((low > high) == ((t & size) == 0)) {
          keys[t] = high;
          keys[partner] = low;
        }
      }
      __syncthreads();
    }
  }
  out[i] = keys[t];
}

void benchmark() {
  const int n = scaled(1 << 19, BLOCK);
  auto keys = random_values<unsigned>(n, 0, 0x1p32);
  Buffer<unsigned> d_out(n), d_in(keys);
  const double ms = measure([&] { LAUNCH(bitonic_sort, n / BLOCK, BLOCK, d_out.get(), d_in.get()); });

  for (auto first = keys.begin(); first != keys.end(); first += BLOCK) std::sort(first, first + BLOCK);
  expect_all(d_out.read(), keys);
  report(ms);
}
