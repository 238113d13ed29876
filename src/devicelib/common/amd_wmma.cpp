// The matrix builtins of AMD's RDNA chips, gfx11 and gfx12. Their results are 16 by 16, and abi/matrix.h explains the
// layouts.
#include "devicelib/common/amd_matrix.h"

namespace heddle::devicelib {
namespace {

using namespace matrix;
using enum Element;
using enum Family;

/// `depth` is the length of a row of A. On gfx11 a lane holds a whole row. On gfx12 it holds an equal share, but at
/// least one register's worth.
constexpr MatrixProduct product_of(Family family, unsigned lanes, unsigned depth, Element a, Element b,
                                   bool is_sparse) {
  const unsigned least = 32 / matrix::bits_of(b);
  const unsigned share = family == gfx11 ? depth : depth * 16 / lanes < least ? least : depth * 16 / lanes;
  return {family, 16, 1,        static_cast<uint8_t>(depth / share), static_cast<uint8_t>(share >> is_sparse),
          a,      b,  is_sparse};
}

/// Results of 16 bits are summed as floats. On gfx11 each has a register to itself, and `is_high` picks the half.
template <unsigned kLanes, class A, class B, class T, unsigned kCount>
[[gnu::noinline]] Vector<T, kCount> multiply(uint64_t product, A a, B b, Vector<T, kCount> c, bool is_high = false) {
  require_lanes(kLanes);
  if constexpr (sizeof(T) == 4) {
    return multiply_registers(bit_cast<MatrixProduct>(product), a, b, c);
  } else {
    constexpr unsigned kResults = 256 / kLanes;
    constexpr unsigned kStep = kCount / kResults;
    Vector<float, kResults> sums;
#pragma unroll
    for (unsigned index = 0; index < kResults; ++index)
      sums[index] = widen(is_high ? c[kStep * index + kStep - 1] : c[kStep * index]);
    sums = multiply_registers(bit_cast<MatrixProduct>(product), a, b, sums);
#pragma unroll
    for (unsigned index = 0; index < kCount; ++index) {
      if (index % kStep == is_high) c[index] = narrow<T>(sums[index / kStep]);
    }
    return c;
  }
}

/// `product` is for signed elements.
template <unsigned kLanes, class A, class B, class C>
[[gnu::noinline]] C multiply_integers(uint64_t product_bits, bool a_is_signed, A a, bool b_is_signed, B b, C c,
                                      bool saturate) {
  auto product = bit_cast<MatrixProduct>(product_bits);
  const Element as_unsigned = product.a == i8 ? u8 : u4;
  if (!a_is_signed) product.a = as_unsigned;
  if (!b_is_signed) product.b = as_unsigned;
  const C sums = multiply<kLanes>(bit_cast<uint64_t>(product), a, b, saturate ? C{} : c);
  return saturate ? __builtin_elementwise_add_sat(c, sums) : sums;
}

/// With 64 lanes, a sparse row of 32 nibbles fills a register in only two groups, while B is spread over all four. This
/// gives each group the half of a register that belongs to its part of B.
Sparse<uint32_t> spread_nibbles(uint32_t a, uint32_t places) {
  const unsigned lane = __heddle_lane_id();
  return {from_lane(a, lane % 32) >> lane / 32 * 16, from_lane(places, lane % 32) >> lane / 32 * 8};
}

template <class A>
auto with_places(A a, uint32_t places) {
  return Sparse<decltype(as_words(a))>{as_words(a), places};
}

}  // namespace

extern "C" {

#define PRODUCT(...) __builtin_bit_cast(uint64_t, product_of(__VA_ARGS__))
#define RESULT(T, lanes) Vector<T, 256 / lanes>

#define DEFINE_REAL(name, family, lanes, T, A, a_type, b_type)                                              \
  RESULT(T, lanes) BUILTIN(wmma_##name)(A a, A b, RESULT(T, lanes) c) {                                     \
    return multiply<lanes>(PRODUCT(family, lanes, 16, a_type, b_type, false), as_words(a), as_words(b), c); \
  }
#define DEFINE_INTEGER(name, family, lanes, depth, A, type)                                                           \
  RESULT(int, lanes)                                                                                                  \
  BUILTIN(wmma_##name)(bool a_is_signed, A a, bool b_is_signed, A b, RESULT(int, lanes) c, bool saturate) {           \
    return multiply_integers<lanes>(PRODUCT(family, lanes, depth, type, type, false), a_is_signed, a, b_is_signed, b, \
                                    c, saturate);                                                                     \
  }

// Only the tied form promises to keep the other half of each register, but both do.
#define DEFINE_NARROW(name, lanes, Of, type)                                                                    \
  Of<512 / lanes> BUILTIN(wmma_##name)(Of<16> a, Of<16> b, Of<512 / lanes> c, bool is_high) {                   \
    return multiply<lanes>(PRODUCT(gfx11, lanes, 16, type, type, false), as_words(a), as_words(b), c, is_high); \
  }
#define DEFINE_GFX11_FOR(lanes, Of, type)                                              \
  DEFINE_REAL(f32_16x16x16_##type##_w##lanes, gfx11, lanes, float, Of<16>, type, type) \
  DEFINE_NARROW(type##_16x16x16_##type##_w##lanes, lanes, Of, type)                    \
  DEFINE_NARROW(type##_16x16x16_##type##_tied_w##lanes, lanes, Of, type)
#define DEFINE_GFX11(lanes)                                                \
  DEFINE_GFX11_FOR(lanes, Halves, f16)                                     \
  DEFINE_GFX11_FOR(lanes, Shorts, bf16)                                    \
  DEFINE_INTEGER(i32_16x16x16_iu8_w##lanes, gfx11, lanes, 16, Ints<4>, i8) \
  DEFINE_INTEGER(i32_16x16x16_iu4_w##lanes, gfx11, lanes, 16, Ints<2>, i4)
DEFINE_GFX11(32)
DEFINE_GFX11(64)

#define DEFINE_SPARSE_REAL(name, lanes, T, A, B, a_type, b_type)                                                     \
  RESULT(T, lanes) BUILTIN(swmmac_##name##_w##lanes)(A a, B b, RESULT(T, lanes) c, uint32_t places) {                \
    return multiply<lanes>(PRODUCT(gfx12, lanes, 32, a_type, b_type, true), with_places(a, places), as_words(b), c); \
  }
#define DEFINE_SPARSE_INTEGER(name, lanes, depth, A, B, type, prepare)                                               \
  RESULT(int, lanes)                                                                                                 \
  BUILTIN(swmmac_##name##_w##lanes)(bool a_is_signed, A a, bool b_is_signed, B b, RESULT(int, lanes) c,              \
                                    uint32_t places, bool saturate) {                                                \
    return multiply_integers<lanes>(PRODUCT(gfx12, lanes, depth, type, type, true), a_is_signed, prepare(a, places), \
                                    b_is_signed, b, c, saturate);                                                    \
  }

#define DEFINE_GFX12_FOR(lanes, result, T, Of, type)                                                     \
  DEFINE_REAL(result##_16x16x16_##type##_w##lanes##_gfx12, gfx12, lanes, T, Of<256 / lanes>, type, type) \
  DEFINE_SPARSE_REAL(result##_16x16x32_##type, lanes, T, Of<256 / lanes>, Of<512 / lanes>, type, type)
// `Bytes` holds a lane's share of 16 bytes, and `MoreBytes` of 32.
#define DEFINE_GFX12(lanes, Bytes, MoreBytes, prepare_nibbles)                          \
  DEFINE_GFX12_FOR(lanes, f32, float, Halves, f16)                                      \
  DEFINE_GFX12_FOR(lanes, f32, float, Shorts, bf16)                                     \
  DEFINE_GFX12_FOR(lanes, f16, half, Halves, f16)                                       \
  DEFINE_GFX12_FOR(lanes, bf16, short, Shorts, bf16)                                    \
  DEFINE_INTEGER(i32_16x16x16_iu8_w##lanes##_gfx12, gfx12, lanes, 16, Bytes, i8)        \
  DEFINE_INTEGER(i32_16x16x16_iu4_w##lanes##_gfx12, gfx12, lanes, 16, int, i4)          \
  DEFINE_INTEGER(i32_16x16x32_iu4_w##lanes##_gfx12, gfx12, lanes, 32, Bytes, i4)        \
  DEFINE_SPARSE_INTEGER(i32_16x16x32_iu8, lanes, 32, Bytes, MoreBytes, i8, with_places) \
  DEFINE_SPARSE_INTEGER(i32_16x16x32_iu4, lanes, 32, int, Bytes, i4, prepare_nibbles)   \
  DEFINE_SPARSE_INTEGER(i32_16x16x64_iu4, lanes, 64, Bytes, MoreBytes, i4, with_places)
DEFINE_GFX12(32, Ints<2>, Ints<4>, with_places)
DEFINE_GFX12(64, int, Ints<2>, spread_nibbles)

#define DEFINE_BYTES(types, a_type, b_type)                                                \
  DEFINE_REAL(f32_16x16x16_##types##_w32_gfx12, gfx12, 32, float, Ints<2>, a_type, b_type) \
  DEFINE_REAL(f32_16x16x16_##types##_w64_gfx12, gfx12, 64, float, int, a_type, b_type)     \
  DEFINE_SPARSE_REAL(f32_16x16x32_##types, 32, float, Ints<2>, Ints<4>, a_type, b_type)    \
  DEFINE_SPARSE_REAL(f32_16x16x32_##types, 64, float, int, Ints<2>, a_type, b_type)
FOR_EACH_PAIR_OF_BYTES(DEFINE_BYTES, )
}

}  // namespace heddle::devicelib
