// The matrix builtins of AMD's CDNA chips, which have warps of 64 lanes. abi/matrix.h explains the layouts.
#include "devicelib/common/amd_matrix.h"
#include "devicelib/common/amd_small_floats.h"

namespace heddle::devicelib {
namespace {

using namespace matrix;
using enum Element;

constexpr unsigned kLanes = 64;

constexpr MatrixProduct product_of(unsigned size, unsigned blocks, unsigned elements, Element a, Element b,
                                   bool is_sparse = false) {
  const auto byte = [](unsigned number) { return static_cast<uint8_t>(number); };
  return {Family::cdna, byte(size), byte(blocks), byte(kLanes / (size * blocks)), byte(elements), a, b, is_sparse};
}

/// With `cbsz`, each run of 2^cbsz blocks uses the A of its block number `abid`.
unsigned lane_for_a(MatrixProduct product, int cbsz, int abid) {
  const unsigned block_bits = ((1U << cbsz) - 1) % product.blocks * product.size;
  return (__heddle_lane_id() & ~block_bits) | (abid * product.size & block_bits);
}

/// `blgp` 1 and 2 broadcast a half of the lanes' B, 3 rotates the quarters, and 4 to 7 broadcast a quarter.
unsigned lane_for_b(int blgp) {
  const unsigned lane = __heddle_lane_id();
  return blgp >= 4 ? lane % 16 + 16 * (blgp - 4) : blgp == 3 ? (lane + 16) % kLanes : lane % 32 + 32 * (blgp - 1);
}

template <class A, class B, class C>
C multiply(MatrixProduct product, A a, B b, C c) {
  require_lanes(kLanes);
  return multiply_registers(product, a, b, c);
}

template <class A, class C>
[[gnu::noinline]] C dense(uint64_t product_bits, A a, A b, C c, int cbsz, int abid, int blgp) {
  const auto product = bit_cast<MatrixProduct>(product_bits);
  if (cbsz != 0 && product.blocks > 1) a = from_lane(a, lane_for_a(product, cbsz, abid));
  if (blgp != 0) b = from_lane(b, lane_for_b(blgp));
  return multiply(product, a, b, c);
}

using Eight = Vector<uint32_t, 8>;

/// On gfx950, an operand of eight registers has the first half of a row in the low four registers of all groups, and
/// the second half in the high four. This gives each lane one stretch instead.
Eight join_halves(Eight words, unsigned size) {
  const unsigned half_of_groups = kLanes / size / 2;
  const unsigned group = __heddle_lane_id() / size;
  const unsigned source = group % half_of_groups * 2 * size + __heddle_lane_id() % size;
  const Eight first = from_lane(words, source);
  const Eight second = from_lane(words, source + size);
  Eight joined;
  joined.lo = group < half_of_groups ? first.lo : first.hi;
  joined.hi = group < half_of_groups ? second.lo : second.hi;
  return joined;
}

/// `places` may hold several sets of indices, of which `abid` picks one unless `cbsz` is set.
template <class A, class B, class C>
[[gnu::noinline]] C sparse(uint64_t product_bits, A a, B b, C c, uint32_t places, int cbsz, int abid) {
  const auto product = bit_cast<MatrixProduct>(product_bits);
  if constexpr (sizeof b == sizeof(Eight)) b = join_halves(b, product.size);
  return multiply(product, Sparse<A>{a, places >> (cbsz == 0 ? 2 * product.elements * abid % 32 : 0)}, b, c);
}

/// Turns a lane's 32 small floats into bfloat16s, which hold them and their scale exactly.
[[gnu::noinline]] Vector<uint32_t, 16> apply_scale(Eight packed, int kind, uint32_t scale, unsigned size) {
  const Fp8Format format(kind < 2 ? kind : kind - 2 + Fp8Format::e2m3);
  if (format.width == 8) packed = join_halves(packed, size);
  uint32_t words[8];
  __builtin_memcpy(words, &packed, sizeof words);
  uint16_t numbers[32];
  for (unsigned index = 0; index < 32; ++index) {
    const float number = format.decode(field_of(words, format.width, index)) * scale_from_exponent(scale & 0xff);
    numbers[index] = __heddle::truncate_to_bfloat16(number);
  }
  return bit_cast<Vector<uint32_t, 16>>(numbers);
}

}  // namespace

extern "C" {

#define ELEMENTS(A, type) (8 * sizeof(A) / matrix::bits_of(type))
#define PRODUCT(...) __builtin_bit_cast(uint64_t, product_of(__VA_ARGS__))
#define RESULT(T, size, blocks) Vector<T, size * size * blocks / kLanes>

#define DEFINE_MIXED(name, T, size, blocks, A, a_type, b_type)                                                        \
  RESULT(T, size, blocks) BUILTIN(mfma_##name)(A a, A b, RESULT(T, size, blocks) c, int cbsz, int abid, int blgp) {   \
    return dense(PRODUCT(size, blocks, ELEMENTS(A, a_type), a_type, b_type), as_words(a), as_words(b), c, cbsz, abid, \
                 blgp);                                                                                               \
  }
#define DEFINE(name, T, size, blocks, A, type) DEFINE_MIXED(name, T, size, blocks, A, type, type)

// Each older type has five shapes: three with several blocks, which have the same depth, and two with one block.
#define DEFINE_SHAPES(result, T, depth, twice, four_times, suffix, A, type) \
  DEFINE(result##_32x32x##depth##suffix, T, 32, 2, A, type)                 \
  DEFINE(result##_16x16x##depth##suffix, T, 16, 4, A, type)                 \
  DEFINE(result##_4x4x##depth##suffix, T, 4, 16, A, type)                   \
  DEFINE(result##_32x32x##twice##suffix, T, 32, 1, A, type)                 \
  DEFINE(result##_16x16x##four_times##suffix, T, 16, 1, A, type)
DEFINE_SHAPES(f32, float, 1, 2, 4, f32, float, f32)
DEFINE_SHAPES(f32, float, 4, 8, 16, f16, Halves<4>, f16)
DEFINE_SHAPES(f32, float, 2, 4, 8, bf16, Shorts<2>, bf16)
DEFINE_SHAPES(f32, float, 4, 8, 16, bf16_1k, Shorts<4>, bf16)
DEFINE_SHAPES(i32, int, 4, 8, 16, i8, int, i8)

// Each newer type has two.
#define DEFINE_PAIR(result, T, depth_for_16, depth_for_32, suffix, A, a_type, b_type) \
  DEFINE_MIXED(result##_16x16x##depth_for_16##_##suffix, T, 16, 1, A, a_type, b_type) \
  DEFINE_MIXED(result##_32x32x##depth_for_32##_##suffix, T, 32, 1, A, a_type, b_type)
DEFINE_PAIR(i32, int, 32, 16, i8, int64_t, i8, i8)
DEFINE_PAIR(i32, int, 64, 32, i8, Ints<4>, i8, i8)
DEFINE_PAIR(f32, float, 32, 16, f16, Halves<8>, f16, f16)
DEFINE_PAIR(f32, float, 32, 16, bf16, Bfloats<8>, bf16, bf16)
#define DEFINE_BYTES(suffix, a_type, b_type) DEFINE_PAIR(f32, float, 32, 16, suffix, int64_t, a_type, b_type)
FOR_EACH_PAIR_OF_BYTES(DEFINE_BYTES, )
FOR_EACH_PAIR_OF_BYTES(DEFINE_BYTES, _fnuz)

// These use only the first 10 bits of each fraction.
#define DEFINE_XF32(shape, size)                                                                                      \
  RESULT(float, size, 1)                                                                                              \
  BUILTIN(mfma_f32_##shape##_xf32)(Vector<float, 2> a, Vector<float, 2> b, RESULT(float, size, 1) c, int cbsz,        \
                                   int abid, int blgp) {                                                              \
    return dense(PRODUCT(size, 1, 2, f32, f32), as_words(a) & ~0x1fffU, as_words(b) & ~0x1fffU, c, cbsz, abid, blgp); \
  }
DEFINE_XF32(16x16x8, 16)
DEFINE_XF32(32x32x4, 32)

// For doubles, the bits of `blgp` negate A, B and C.
#define DEFINE_DOUBLE(shape, size, blocks, ...)                                                                      \
  __VA_ARGS__ BUILTIN(mfma_f64_##shape##f64)(double a, double b, __VA_ARGS__ c, int, int, int blgp) {                \
    return multiply(product_of(size, blocks, 1, f64, f64), blgp & 1 ? -a : a, blgp & 2 ? -b : b, blgp & 4 ? -c : c); \
  }
DEFINE_DOUBLE(16x16x4, 16, 1, Vector<double, 4>)
DEFINE_DOUBLE(4x4x4, 4, 4, double)

// Each lane has its own scale, in the byte of `a_scales` that `a_byte` picks.
#define DEFINE_SCALED(shape, size)                                                                                  \
  RESULT(float, size, 1)                                                                                            \
  BUILTIN(mfma_scale_f32_##shape##_f8f6f4)(Eight a, Eight b, RESULT(float, size, 1) c, int a_kind, int b_kind,      \
                                           int a_byte, uint32_t a_scales, int b_byte, uint32_t b_scales) {          \
    return multiply(product_of(size, 1, 32, bf16, bf16), apply_scale(a, a_kind, a_scales >> 8 * a_byte % 32, size), \
                    apply_scale(b, b_kind, b_scales >> 8 * b_byte % 32, size), c);                                  \
  }
DEFINE_SCALED(16x16x128, 16)
DEFINE_SCALED(32x32x64, 32)

#define DEFINE_SPARSE(name, T, size, Of, count, a_type, b_type)                                                     \
  RESULT(T, size, 1)                                                                                                \
  BUILTIN(smfmac_##name)(Of<count> a, Of<2 * count> b, RESULT(T, size, 1) c, uint32_t places, int cbsz, int abid) { \
    return sparse(PRODUCT(size, 1, ELEMENTS(Of<count>, a_type), a_type, b_type, true), as_words(a), as_words(b), c, \
                  places, cbsz, abid);                                                                              \
  }
#define DEFINE_SPARSE_PAIR(result, T, depth_for_16, depth_for_32, suffix, ...) \
  DEFINE_SPARSE(result##_16x16x##depth_for_16##_##suffix, T, 16, __VA_ARGS__)  \
  DEFINE_SPARSE(result##_32x32x##depth_for_32##_##suffix, T, 32, __VA_ARGS__)
DEFINE_SPARSE_PAIR(f32, float, 32, 16, f16, Halves, 4, f16, f16)
DEFINE_SPARSE_PAIR(f32, float, 64, 32, f16, Halves, 8, f16, f16)
DEFINE_SPARSE_PAIR(f32, float, 32, 16, bf16, Shorts, 4, bf16, bf16)
DEFINE_SPARSE_PAIR(f32, float, 64, 32, bf16, Bfloats, 8, bf16, bf16)
DEFINE_SPARSE_PAIR(i32, int, 64, 32, i8, Ints, 2, i8, i8)
DEFINE_SPARSE_PAIR(i32, int, 128, 64, i8, Ints, 4, i8, i8)
#define DEFINE_SPARSE_BYTES(suffix, ...) DEFINE_SPARSE_PAIR(f32, float, 64, 32, suffix, Ints, 2, __VA_ARGS__)
#define DEFINE_DEEP_SPARSE_BYTES(suffix, ...) DEFINE_SPARSE_PAIR(f32, float, 128, 64, suffix, Ints, 4, __VA_ARGS__)
FOR_EACH_PAIR_OF_BYTES(DEFINE_SPARSE_BYTES, )
FOR_EACH_PAIR_OF_BYTES(DEFINE_SPARSE_BYTES, _fnuz)
FOR_EACH_PAIR_OF_BYTES(DEFINE_DEEP_SPARSE_BYTES, )
}

}  // namespace heddle::devicelib
