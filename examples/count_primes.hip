// Counts primes, and shows how threads combine their results: shuffles within a warp, shared memory within a block,
// and one atomic addition for each block. It works for any warp size.

#include <hip/hip_runtime.h>

#include <cstdio>

#include "check.h"

constexpr int kBlock = 256;
constexpr int kSmallestWarp = 32;

__device__ unsigned primes_found;

__device__ bool is_prime(unsigned number) {
  if (number < 4) return number > 1;
  if (number % 2 == 0) return false;
  for (unsigned divisor = 3; divisor * divisor <= number; divisor += 2) {
    if (number % divisor == 0) return false;
  }
  return true;
}

/// The first lane gets the sum over the warp.
__device__ unsigned warp_sum(unsigned value) {
  for (int distance = warpSize / 2; distance > 0; distance /= 2) value += __shfl_down(value, distance);
  return value;
}

/// The first thread gets the sum over the block.
__device__ unsigned block_sum(unsigned value) {
  __shared__ unsigned warp_sums[kBlock / kSmallestWarp];
  const int lane = threadIdx.x % warpSize;
  const int warp = threadIdx.x / warpSize;

  value = warp_sum(value);
  if (lane == 0) warp_sums[warp] = value;
  __syncthreads();
  return warp == 0 ? warp_sum(lane < kBlock / warpSize ? warp_sums[lane] : 0) : 0;
}

__global__ void count_primes_below(unsigned limit) {
  unsigned found = 0;
  for (unsigned number = blockIdx.x * kBlock + threadIdx.x; number < limit; number += gridDim.x * kBlock) {
    found += is_prime(number);
  }
  found = block_sum(found);
  if (threadIdx.x == 0) atomicAdd(&primes_found, found);
}

int main() {
  constexpr unsigned kLimit = 1'000'000;
  count_primes_below<<<512, kBlock>>>(kLimit);
  CHECK(hipGetLastError());

  unsigned count = 0;
  CHECK(hipMemcpyFromSymbol(&count, HIP_SYMBOL(primes_found), sizeof count));
  std::printf("There are %u primes below %u\n", count, kLimit);
}
