// Types and constructs that have no direct SIMD form. The host runs the same functions to give the expected results.
#include <cstdint>

#include "harness.h"

using namespace conformance;

namespace {

struct Flags {
  unsigned low : 5;
  int middle : 19;
  bool is_set : 1;
};

struct [[gnu::packed]] Packed {
  char tag;
  double real;
  short count;
};

struct Rgb {
  unsigned char red, green, blue;
};

struct Outcome {
  double real;
  int counts[3];
};

using Quad = float __attribute__((ext_vector_type(4)));

__host__ __device__ Outcome descend(unsigned depth) {
  if (depth == 0) return {0.5, {1, 2, 3}};
  Outcome inner = descend(depth - 1);
  inner.counts[depth % 3] += depth;
  return {inner.real * 2, {inner.counts[1], inner.counts[2], inner.counts[0]}};
}

__host__ __device__ uint64_t wide_integers(unsigned seed) {
  const unsigned __int128 product = static_cast<unsigned __int128>(seed * 0x9e3779b97f4a7c15) * (~uint64_t{0} - seed);
  unsigned sum = 0;
  const bool carries = __builtin_add_overflow(seed << 25, 0x80000001U, &sum);
  return uint64_t(product >> (seed % 70)) + uint64_t(product % (seed + 3)) + sum + carries;
}

__host__ __device__ uint64_t odd_members(unsigned seed) {
  Flags flags[4] = {};
  Packed packed[3] = {};
  bool marks[9] = {};
  flags[seed % 4] = {seed % 32, -int(seed), seed % 3 == 0};
  packed[seed % 3] = {'a', seed * 0.25, short(seed)};
  marks[seed % 9] = true;
  const Flags& flag = flags[seed / 2 % 4];
  const Packed& pack = packed[seed / 2 % 3];
  return flag.low + flag.middle + flag.is_set + pack.tag + uint64_t(pack.real) + pack.count + marks[seed / 3 % 9];
}

__host__ __device__ uint64_t vectors_and_results(unsigned seed) {
  Quad quad = {float(seed), 2, 3, 4};
  for (unsigned step = 0; step < seed % 4; ++step) quad = quad.wxyz + quad;
  quad[seed % 4] += 8;
  const Outcome outcome = descend(seed % 6);
  return uint64_t(quad[seed / 4 % 4] + outcome.real) + outcome.counts[seed % 3];
}

__host__ __device__ uint64_t text(unsigned seed) {
  const char* const words[] = {"warp", "and", "weft"};
  char joined[16];
  unsigned length = 0;
  for (unsigned word = seed % 3; word < 3; ++word) {
    for (const char* letter = words[word]; *letter != 0; ++letter) joined[length++] = *letter;
  }
  return length * 256 + joined[seed % length];
}

__host__ __device__ uint64_t narrow_floats(unsigned seed) {
  return uint64_t(float(static_cast<__bf16>(float(seed * 9))) + float(static_cast<_Float16>(seed * 33.0)));
}

__host__ __device__ uint64_t everything(unsigned seed) {
  return narrow_floats(seed) ^ wide_integers(seed) ^ odd_members(seed) << 8 ^ vectors_and_results(seed) << 20 ^
         text(seed) << 40;
}

__global__ void compute(uint64_t* out) { out[threadIdx.x] = everything(threadIdx.x); }

TEST(UnusualTypes, GiveWhatTheHostDoes) {
  DeviceBuffer<uint64_t> out(150);
  compute<<<1, 150>>>(out);
  finish_kernels();
  EXPECT_EQ(out.read(), tabulate(150, everything));
}

__global__ void swap_channels(Rgb* pixels, int count) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) pixels[index] = {pixels[index].blue, pixels[index].red, pixels[index].green};
}

TEST(UnusualTypes, ThreeByteStructsEndWhereTheyShould) {
  const auto bytes = tabulate(3 * 200, [](size_t at) { return uint8_t(at); });
  DeviceBuffer<uint8_t> pixels(bytes);
  swap_channels<<<2, 128>>>(reinterpret_cast<Rgb*>(pixels.data()), 199);
  finish_kernels();
  EXPECT_EQ(pixels.read(),
            tabulate(3 * 200, [](size_t at) { return uint8_t(at >= 597 ? at : at / 3 * 3 + (at + 2) % 3); }));
}

}  // namespace
