// AMD's matrix builtins. The host places random matrices in the lanes' registers as AMD's ISA guides lay them out, and
// compares the result with a plain product. The numbers are small, so every sum is exact.
#include <algorithm>
#include <bit>
#include <random>

#include "language/checks.h"

namespace conformance {
namespace {

enum class Type { f64, f32, f16, bf16, fp8, bf8, fp6, bf6, fp4, i32, i8, u8, i4, u4 };
enum class Family { cdna, gfx11, gfx12 };
using enum Type;
using enum Family;

constexpr int bits_of(Type type) {
  constexpr int kBits[] = {64, 32, 16, 16, 8, 8, 6, 6, 4, 32, 8, 8, 4, 4};
  return kBits[static_cast<int>(type)];
}

/// The code of a whole number. The floats of under 8 bits hold those up to 4.
uint64_t encode(Type type, int number) {
  const auto small = [&](int fraction_bits) -> uint64_t {
    if (number == 0) return 0;
    const int bias = (1 << (bits_of(type) - fraction_bits - 2)) - 1;
    const uint32_t size = std::bit_cast<uint32_t>(static_cast<float>(std::abs(number))) - ((127 - bias) << 23);
    return size >> (23 - fraction_bits) | (number < 0) << (bits_of(type) - 1);
  };
  if (type == f64) return std::bit_cast<uint64_t>(static_cast<double>(number));
  if (type >= i32) return number & (~0U >> (32 - bits_of(type)));
  constexpr int kFractionBits[] = {52, 23, 10, 7, 3, 2, 3, 2, 1};
  return type == f32 ? std::bit_cast<uint32_t>(static_cast<float>(number))
                     : small(kFractionBits[static_cast<int>(type)]);
}

struct Registers {
  uint32_t words[32];

  void set(int width, int slot, uint64_t code) {
    for (int bit = 0, at = slot * width; bit < width; ++bit, ++at)
      words[at / 32] = (words[at / 32] & ~(1U << at % 32)) | (code >> bit & 1) << at % 32;
  }

  template <class T>
  __device__ operator T() const {
    T value;
    __builtin_memcpy(&value, words, sizeof value);
    return value;
  }
};

struct Lane {
  Registers a, b, c;
  int places, a_scales, b_scales;
};

struct Shape {
  Family family;
  int lanes, size, depth;
  Type a, b, c;
  int blocks = 1;
  bool is_sparse = false;
  int cbsz = 0, abid = 0, blgp = 0;
  int half = 0;         // Which half of each register holds gfx11's 16-bit results.
  int scale_byte = -1;  // For a scaled product.
};

struct Place {
  int lane, slot;
};

/// Where element `k` of row `n` of a dense A is, or of column `n` of B.
Place operand_place(const Shape& shape, Type type, int block, int n, int k) {
  const int bits = bits_of(type);
  if (shape.family == gfx11) return {n, k};
  if (shape.family == cdna) {
    const int groups = 64 / (shape.size * shape.blocks);
    const int runs = shape.depth / groups * bits == 256 ? 2 : 1;
    const int run = shape.depth / groups / runs;
    return {(k / run % groups * shape.blocks + block) * shape.size + n, k / run / groups * run + k % run};
  }
  // gfx12's layout for 64 lanes moves the second half of each lane's registers to the upper 32 lanes.
  const int per_lane = shape.depth / 2;
  const int run = bits == 16 ? per_lane / 2 : per_lane;
  const Place place = {k / run % 2 * 16 + n, k / run / 2 * run + k % run};
  if (shape.lanes == 32 || per_lane * bits == 32) return place;
  return {place.lane + place.slot / (per_lane / 2) * 32, place.slot % (per_lane / 2)};
}

/// Where the first of the two stored elements of a sparse A's `quad`th four is.
Place sparse_place(Shape shape, int row, int quad) {
  if (shape.family == cdna) {
    shape.depth /= 2;
    return operand_place(shape, shape.a, 0, row, 2 * quad);
  }
  if (bits_of(shape.a) == 4 && shape.depth == 32) shape.lanes = 32;
  const Place place = operand_place(shape, shape.a, 0, row, 4 * quad);
  return {place.lane, place.slot / 2};
}

Place result_place(const Shape& shape, int block, int i, int j) {
  const int groups = shape.lanes / shape.size;
  if (shape.family == gfx11)
    return {i % groups * 16 + j, bits_of(shape.c) == 16 ? i / groups * 2 + shape.half : i / groups};
  if (shape.family == gfx12)
    return shape.lanes == 32 ? Place{i / 8 * 16 + j, i % 8} : Place{i / 4 % 2 * 32 + i / 8 * 16 + j, i % 4};
  if (shape.size == 4) return shape.c == f64 ? Place{i * 16 + block * 4 + j, 0} : Place{block * 4 + j, i};
  const int run = shape.c == f64 ? 1 : 4;
  return {i / run % groups * shape.size + j, block * shape.size / groups + i / run / groups * run + i % run};
}

/// One warp's operands, and the registers that it should end with.
struct Problem {
  Problem(const Shape& shape, unsigned seed) : shape(shape), lanes(shape.lanes), random(seed) {
    for (Lane& lane : lanes) lane.places = static_cast<int>(random());
    for (int block = 0; block < shape.blocks; ++block) {
      for (int n = 0; n < shape.size; ++n) {
        a.push_back(shape.is_sparse ? fill_sparse(n) : fill(&Lane::a, &Lane::a_scales, shape.a, block, n));
        b.push_back(fill(&Lane::b, &Lane::b_scales, shape.b, block, n));
      }
    }
    for (Lane& lane : lanes) std::ranges::fill(lane.c.words, 0x12345678);
    expected = lanes;
    for (int block = 0; block < shape.blocks; ++block) {
      for (int n = 0; n < shape.size * shape.size; ++n) add_result(block, n / shape.size, n % shape.size);
    }
  }

  int draw(Type type) {
    const int number = static_cast<int>(random());
    if (type >= i8)
      return type == i8 || type == i4 ? number >> (32 - bits_of(type)) : number & ((1 << bits_of(type)) - 1);
    return shape.c == bf16 ? number % 3 : number % 5;
  }

  std::vector<int> fill(Registers Lane::* matrix, int Lane::* scales, Type type, int block, int n) {
    std::vector<int> line;
    int exponent = 0;
    for (int k = 0; k < shape.depth; ++k) {
      if (shape.scale_byte >= 0 && k % 32 == 0) {
        exponent = static_cast<int>(random() % 4);
        lanes[k / 32 * shape.size + n].*scales = (127 + exponent) << 8 * shape.scale_byte;
      }
      const int number = draw(type);
      line.push_back(number * (1 << exponent));
      const Place place = operand_place(shape, type, block, n, k);
      for (int lane = place.lane; lane < shape.lanes; lane += shape.family == gfx11 ? 16 : 64)
        (lanes[lane].*matrix).set(bits_of(type), place.slot, encode(type, number));
    }
    return line;
  }

  std::vector<int> fill_sparse(int row) {
    std::vector<int> line(shape.depth);
    const int first_index = shape.abid * shape.depth * shape.size / 128;
    for (int quad = 0; quad < shape.depth / 4; ++quad) {
      const Place place = sparse_place(shape, row, quad);
      const unsigned chosen[] = {static_cast<unsigned>(random() % 2), static_cast<unsigned>(2 + random() % 2)};
      for (const int which : {0, 1}) {
        Lane& lane = lanes[place.lane];
        const int number = line[4 * quad + chosen[which]] = draw(shape.a);
        const int shift = 2 * (first_index + place.slot + which);
        lane.a.set(bits_of(shape.a), place.slot + which, encode(shape.a, number));
        lane.places = static_cast<int>((lane.places & ~(3U << shift)) | chosen[which] << shift);
      }
    }
    return line;
  }

  void add_result(int block, int i, int j) {
    constexpr int kQuarters[8][4] = {{0, 1, 2, 3}, {0, 1, 0, 1}, {2, 3, 2, 3}, {1, 2, 3, 0},
                                     {0, 0, 0, 0}, {1, 1, 1, 1}, {2, 2, 2, 2}, {3, 3, 3, 3}};
    // The tests use blgp only where each lane has a whole column of B.
    const int column = block * shape.size + j;
    const int a_block = shape.cbsz == 0 ? block : (block >> shape.cbsz << shape.cbsz) + shape.abid;
    const int start = draw(f32);
    int sum = start;
    for (int k = 0; k < shape.depth; ++k)
      sum += a[a_block * shape.size + i][k] * b[kQuarters[shape.blgp][column / 16] * 16 + column % 16][k];
    const Place place = result_place(shape, block, i, j);
    lanes[place.lane].c.set(bits_of(shape.c), place.slot, encode(shape.c, start));
    expected[place.lane].c.set(bits_of(shape.c), place.slot, encode(shape.c, sum));
  }

  Shape shape;
  std::vector<Lane> lanes, expected;
  std::vector<std::vector<int>> a, b;
  std::mt19937 random;
};

template <class Product>
__global__ void multiply(Lane* lanes, Product product) {
  Lane& lane = lanes[threadIdx.y * blockDim.x + threadIdx.x];
  const auto result = product(lane);
  __builtin_memcpy(lane.c.words, &result, sizeof result);
}

/// Runs two warps with different matrices. Does nothing if the builtin is for the other size of warp.
void compare(const char* name, const Shape& shape, void (*launch)(Lane*, dim3)) {
  if (warp_size() != shape.lanes) return;
  const Problem problems[] = {{shape, 1}, {shape, 2}};
  DeviceBuffer<Lane> lanes(
      tabulate(2 * shape.lanes, [&](size_t i) { return problems[i / shape.lanes].lanes[i % shape.lanes]; }));
  launch(lanes, dim3(shape.lanes, 2));
  finish_kernels();
  const std::vector<Lane> results = lanes.read();
  for (int i = 0; i < 2 * shape.lanes * 32; ++i) {
    const int lane = i / 32;
    ASSERT_EQ(results[lane].c.words[i % 32], problems[lane / shape.lanes].expected[lane % shape.lanes].c.words[i % 32])
        << name << ", lane " << lane << ", register " << i % 32;
  }
}

// In `call`, `x` is the Lane.
#define CHECK(call, ...)                                                                             \
  compare(#call, {__VA_ARGS__}, [](Lane* lanes, dim3 block) {                                        \
    multiply<<<1, block>>>(lanes, [] __device__(const Lane& x) { return __builtin_amdgcn_##call; }); \
  })
#define MFMA(name, size, depth, blocks, A, B, C) \
  CHECK(mfma_##name(x.a, x.b, x.c, 0, 0, 0), cdna, 64, size, depth, A, B, C, blocks)
#define MFMA_SHAPES(C, depth, twice, four_times, suffix, A) \
  MFMA(C##_32x32x##depth##suffix, 32, depth, 2, A, A, C);   \
  MFMA(C##_16x16x##depth##suffix, 16, depth, 4, A, A, C);   \
  MFMA(C##_4x4x##depth##suffix, 4, depth, 16, A, A, C);     \
  MFMA(C##_32x32x##twice##suffix, 32, twice, 1, A, A, C);   \
  MFMA(C##_16x16x##four_times##suffix, 16, four_times, 1, A, A, C)

TEST(AmdMatrices, Mfma) {
  SKIP_UNLESS(warp_size() == 64, "these need 64 lanes");
  MFMA_SHAPES(f32, 1, 2, 4, f32, f32);
  MFMA_SHAPES(i32, 4, 8, 16, i8, i8);
  MFMA(f32_16x16x16f16, 16, 16, 1, f16, f16, f32);
  MFMA(f32_32x32x4f16, 32, 4, 2, f16, f16, f32);
  MFMA(f32_16x16x8bf16, 16, 8, 1, bf16, bf16, f32);
  MFMA(f32_32x32x8bf16_1k, 32, 8, 1, bf16, bf16, f32);
  MFMA(f64_16x16x4f64, 16, 4, 1, f64, f64, f64);
  MFMA(f64_4x4x4f64, 4, 4, 4, f64, f64, f64);
  MFMA(f32_16x16x8_xf32, 16, 8, 1, f32, f32, f32);
  MFMA(i32_16x16x32_i8, 16, 32, 1, i8, i8, i32);
  MFMA(i32_32x32x32_i8, 32, 32, 1, i8, i8, i32);
  MFMA(f32_32x32x16_fp8_bf8, 32, 16, 1, fp8, bf8, f32);
  MFMA(f32_16x16x32_f16, 16, 32, 1, f16, f16, f32);
  MFMA(f32_32x32x16_bf16, 32, 16, 1, bf16, bf16, f32);
}

#define BROADCAST(name, size, depth, blocks, A, cbsz, abid, blgp)                                                      \
  CHECK(mfma_f32_##name(x.a, x.b, x.c, cbsz, abid, blgp), cdna, 64, size, depth, A, A, f32, blocks, false, cbsz, abid, \
        blgp)

TEST(AmdMatrices, MfmaBroadcasts) {
  SKIP_UNLESS(warp_size() == 64, "these need 64 lanes");
  BROADCAST(32x32x1f32, 32, 1, 2, f32, 1, 1, 1);
  BROADCAST(16x16x4f16, 16, 4, 4, f16, 2, 2, 2);
  BROADCAST(16x16x1f32, 16, 1, 4, f32, 1, 0, 3);
  BROADCAST(4x4x4f16, 4, 4, 16, f16, 3, 5, 6);
}

#define SCALED(size, depth, A, a_kind, B, b_kind, byte)                                                          \
  CHECK(mfma_scale_f32_##size##x##size##x##depth##_f8f6f4(x.a, x.b, x.c, a_kind, b_kind, byte, x.a_scales, byte, \
                                                          x.b_scales),                                           \
        cdna, 64, size, depth, A, B, f32, 1, false, 0, 0, 0, 0, byte)
#define SMFMAC(C, size, depth, suffix, A, B, abid)                                                                     \
  CHECK(smfmac_##C##_##size##x##size##x##depth##_##suffix(x.a, x.b, x.c, x.places, 0, abid), cdna, 64, size, depth, A, \
        B, C, 1, true, 0, abid)

TEST(AmdMatrices, ScaledAndSparseMfma) {
  SKIP_UNLESS(warp_size() == 64, "these need 64 lanes");
  SCALED(16, 128, fp8, 0, fp4, 4, 0);
  SCALED(16, 128, fp6, 2, bf6, 3, 1);
  SCALED(32, 64, fp4, 4, bf8, 1, 2);
  SMFMAC(f32, 16, 32, f16, f16, f16, 3);
  SMFMAC(f32, 32, 16, bf16, bf16, bf16, 0);
  SMFMAC(i32, 32, 32, i8, i8, i8, 1);
  SMFMAC(f32, 16, 64, bf8_fp8, bf8, fp8, 0);
  SMFMAC(f32, 16, 64, f16, f16, f16, 1);
  SMFMAC(i32, 32, 64, i8, i8, i8, 0);
}

#define WMMA_GFX11(lanes)                                                                                             \
  CHECK(wmma_f32_16x16x16_f16_w##lanes(x.a, x.b, x.c), gfx11, lanes, 16, 16, f16, f16, f32);                          \
  CHECK(wmma_f32_16x16x16_bf16_w##lanes(x.a, x.b, x.c), gfx11, lanes, 16, 16, bf16, bf16, f32);                       \
  CHECK(wmma_f16_16x16x16_f16_w##lanes(x.a, x.b, x.c, false), gfx11, lanes, 16, 16, f16, f16, f16);                   \
  CHECK(wmma_bf16_16x16x16_bf16_tied_w##lanes(x.a, x.b, x.c, true), gfx11, lanes, 16, 16, bf16, bf16, bf16, 1, false, \
        0, 0, 0, 1);                                                                                                  \
  CHECK(wmma_i32_16x16x16_iu8_w##lanes(true, x.a, false, x.b, x.c, true), gfx11, lanes, 16, 16, i8, u8, i32);         \
  CHECK(wmma_i32_16x16x16_iu4_w##lanes(false, x.a, true, x.b, x.c, false), gfx11, lanes, 16, 16, u4, i4, i32)

TEST(AmdMatrices, WmmaOfGfx11) {
  WMMA_GFX11(32);
  WMMA_GFX11(64);
}

#define WMMA(lanes, C, suffix, A, B)                                                                    \
  CHECK(wmma_##C##_16x16x16_##suffix##_w##lanes##_gfx12(x.a, x.b, x.c), gfx12, lanes, 16, 16, A, B, C); \
  CHECK(swmmac_##C##_16x16x32_##suffix##_w##lanes(x.a, x.b, x.c, x.places), gfx12, lanes, 16, 32, A, B, C, 1, true)
#define INTEGER_WMMA(lanes, depth, twice, bits)                                                                        \
  CHECK(wmma_i32_16x16x##depth##_iu##bits##_w##lanes##_gfx12(true, x.a, false, x.b, x.c, false), gfx12, lanes, 16,     \
        depth, i##bits, u##bits, i32);                                                                                 \
  CHECK(swmmac_i32_16x16x##twice##_iu##bits##_w##lanes(false, x.a, true, x.b, x.c, x.places, false), gfx12, lanes, 16, \
        twice, u##bits, i##bits, i32, 1, true)
#define WMMA_GFX12(lanes)              \
  WMMA(lanes, f32, bf16, bf16, bf16);  \
  WMMA(lanes, f16, f16, f16, f16);     \
  WMMA(lanes, f32, fp8_bf8, fp8, bf8); \
  INTEGER_WMMA(lanes, 16, 32, 8);      \
  INTEGER_WMMA(lanes, 16, 32, 4);      \
  INTEGER_WMMA(lanes, 32, 64, 4)

TEST(AmdMatrices, WmmaOfGfx12) {
  WMMA_GFX12(32);
  WMMA_GFX12(64);
}

TEST(AmdMatrices, SaturateNegateAndFuse) {
  SKIP_UNLESS(warp_size() == 64, "these need 64 lanes");
  check_on_device(1, 64, [] __device__(Checker check) {
    using Ints = int __attribute__((ext_vector_type(4)));
    const int ones = check(0x01010101);
    const Ints start = {INT32_MAX - 15, 0, 0, 0};
    const Ints sums = __builtin_amdgcn_wmma_i32_16x16x16_iu8_w64_gfx12(true, ones, true, ones, start, true);
    VERIFY(sums[0] == INT32_MAX && sums[1] == 16);
    VERIFY(__builtin_amdgcn_mfma_f64_4x4x4f64(check(2.0), 3, 1, 0, 0, 0b101) == -25);
    const float x = check(1 + 0x1p-20f);
    VERIFY(__builtin_amdgcn_mfma_f32_4x4x1f32(x, x, {-1 - 0x1p-19f, 0, 0, 0}, 0, 0, 0)[0] == 0x1p-40f);
    VERIFY(__builtin_amdgcn_mfma_f32_16x16x8_xf32({x, 0}, {x, 0}, {}, 0, 0, 0)[0] == 4);  // It drops x's last bits.
  });
}

}  // namespace
}  // namespace conformance
