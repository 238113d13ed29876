// What the generated kernels are written in, and a main that prints a checksum for each launch of each.
#pragma once

#include <hip/hip_runtime.h>

#include <cstdint>
#include <cstdio>
#include <vector>

constexpr unsigned kTableWords = 4096;
constexpr unsigned kMaxThreads = 1024;
constexpr unsigned kBlocks = 3;
constexpr unsigned kAllThreads = kBlocks * kMaxThreads;

struct Results {
  unsigned last[kAllThreads];
  unsigned words[kAllThreads];
  uint8_t bytes[kAllThreads];
  unsigned reversed[kAllThreads];
  unsigned sparse[3 * kAllThreads];
  uint2 pairs[kAllThreads];
  unsigned totals[8];
};

using Kernel = void (*)(Results*, const unsigned*, unsigned);
inline std::vector<Kernel> kernels;

#define RANDOM_KERNEL(number)                                                \
  __global__ void kernel##number(Results*, const unsigned*, unsigned);       \
  const bool registered##number = (kernels.push_back(kernel##number), true); \
  __global__ void kernel##number(Results* results, const unsigned* table, unsigned n)

#define PROLOGUE                                                                                           \
  __shared__ unsigned exchanged[kMaxThreads];                                                              \
  const unsigned threads = blockDim.x * blockDim.y * blockDim.z;                                           \
  const unsigned t = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);                  \
  const unsigned id = blockIdx.x * threads + t;                                                            \
  unsigned* totals = results->totals;                                                                      \
  unsigned v0 = table[id], v1 = table[t + 7], v2 = id, v3 = n, cursor = threadIdx.x, own[12] = {1, 2, v0}; \
  float real = float(t);                                                                                   \
  exchanged[t] = t;

#define EPILOGUE \
  results->last[id] = v0 + 3 * v1 + 5 * v2 + 7 * v3 + cursor + own[v0 % 12] + own[n] + __float_as_uint(real);

// An index that is out of range belongs to a lane that is masked off, and must not be followed.
#define READ_AS(Type, at) ((at) < kTableWords * 4 / sizeof(Type) ? reinterpret_cast<const Type*>(table)[at] : Type{})
#define READ32(at) READ_AS(unsigned, at)
#define READ8(at) unsigned(READ_AS(uint8_t, at))
#define READ16(at) unsigned(READ_AS(uint16_t, at))
#define READ64(at) unsigned(READ_AS(uint64_t, at) >> 20)
#define READ_PAIR(at) (READ_AS(uint2, at).x - READ_AS(uint2, at).y)
#define READ_SIGNED(at) (int(at) > -2000 && int(at) < 2000 ? (table + 2000)[int(at)] : 1u)
#define READ_WRAPPED(at) table[(at) % kTableWords]

#define WRITE32(value) results->words[id] += (value)
#define WRITE8(value) results->bytes[id] += uint8_t(value)
#define WRITE_REVERSED(value) results->reversed[kAllThreads - 1 - id] += (value)
#define WRITE_SPARSE(value) results->sparse[3 * id + 1] += (value)
#define WRITE_PAIR(value) results->pairs[id] = make_uint2(value, results->pairs[id].x)

#define EXCHANGE(target, value, from)      \
  exchanged[t] = (value);                  \
  __syncthreads();                         \
  (target) += exchanged[(from) % threads]; \
  __syncthreads()

// A stretch of memory of the thread's own, and a butterfly's partner.
#define WALK(target, from)                                                                                     \
  for (unsigned first = (from) % 4000, at = first; at < first + table[first] % 9; ++at) (target) += table[at]; \
  (target) += table[id ^ (n * 9)]

// A loop with two entries, which is not a natural one.
#define TWO_WAYS_IN(label, condition, target) \
  {                                           \
    unsigned left = (target) % 4;             \
    if (condition) goto label;                \
    do {                                      \
      (target) += 11;                         \
    label:                                    \
      (target) *= 5;                          \
    } while (left-- > 0);                     \
  }

__device__ inline unsigned recurse(unsigned a, unsigned b) {
  return a % 4 == 0 ? b + threadIdx.x : recurse(a - 1, b) * recurse(a / 4 * 4, a);
}
__device__ inline unsigned subtract(unsigned a, unsigned b) { return a - b; }
__device__ inline unsigned rotate(unsigned a, unsigned b) { return (a << 3 | a >> 29) + b * threadIdx.y; }
__device__ unsigned (*functions[2])(unsigned, unsigned) = {subtract, rotate};

int main() {
  const dim3 shapes[] = {{256}, {16, 16}, {77}, {8, 4, 3}, {32, 3}, {5, 7}, {48, 2}, {1, 40}, {1024}, {3}, {30, 5}};
  Results* results = nullptr;
  unsigned* table = nullptr;
  if (hipMallocManaged(&results, sizeof *results) != hipSuccess) return 1;
  if (hipMallocManaged(&table, kTableWords * sizeof *table) != hipSuccess) return 1;
  for (unsigned index = 0; index < kTableWords; ++index) table[index] = (index + 1) * 2654435761U >> index % 13;

  for (size_t number = 0; number < kernels.size(); ++number) {
    // Some kernels see so many shapes that they get the code for any shape.
    for (size_t launch = 0; launch < (number % 12 == 0 ? 7 : 1); ++launch) {
      const dim3 shape = shapes[(number + launch) % std::size(shapes)];
      *results = {};
      kernels[number]<<<kBlocks, shape>>>(results, table, 2 + number % 7);
      if (hipGetLastError() != hipSuccess || hipDeviceSynchronize() != hipSuccess) return 1;
      uint64_t checksum = 0;
      for (size_t byte = 0; byte < sizeof *results; ++byte)
        checksum = checksum * 31 + reinterpret_cast<uint8_t*>(results)[byte];
      std::printf("kernel%zu %ux%ux%u %016lx\n", number, shape.x, shape.y, shape.z, checksum);
    }
  }
}
