// The functions that generated kernels call.
#pragma once

#include <hip/hip_runtime.h>

#include <cstdint>

__device__ inline unsigned recurse(unsigned a, unsigned b) {
  return a % 4 == 0 ? b + threadIdx.x : recurse(a - 1, b) * recurse(a / 4 * 4, a);
}

__device__ inline unsigned subtract(unsigned a, unsigned b) { return a - b; }
__device__ inline unsigned rotate(unsigned a, unsigned b) { return (a << 3 | a >> 29) + b * threadIdx.y; }
__device__ unsigned (*functions[2])(unsigned, unsigned) = {subtract, rotate};

template <class T>
__device__ __noinline__ T& element(T* pointer, unsigned index) {
  return pointer[index];
}

__device__ __noinline__ inline unsigned read_flag(const volatile unsigned* flags, unsigned index) {
  return flags[index];
}

/// What a shuffle gets from a lane that is not active is undefined, so this puts 0 in its place.
__device__ inline unsigned if_active(unsigned shuffled, unsigned source) {
  const uint64_t active = __activemask();
  return source >= static_cast<unsigned>(warpSize) || (active >> source & 1) != 0 ? shuffled : 0;
}
