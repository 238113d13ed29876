// AMD's builtins for bit fields, packed integers, sums of differences and dot products of integers.
#include <hip/detail/integer_intrinsics.h>

#include "devicelib/common/amd.h"
#include "devicelib/common/real.h"

namespace heddle::devicelib {
namespace {

template <unsigned kBits>
int field(uint32_t word, unsigned index, bool is_signed) {
  const uint32_t at_top = word << (32 - kBits * (index + 1));
  return is_signed ? static_cast<int>(at_top) >> (32 - kBits) : static_cast<int>(at_top >> (32 - kBits));
}

template <unsigned kBits, class Total>
Total dot(bool a_is_signed, uint32_t a, bool b_is_signed, uint32_t b, Total sum) {
#pragma unroll
  for (unsigned index = 0; index < 32 / kBits; ++index)
    sum += static_cast<Total>(field<kBits>(a, index, a_is_signed)) * field<kBits>(b, index, b_is_signed);
  return sum;
}

/// Sums of products of bytes or nibbles cannot overflow before `sum` is added.
template <class Sum>
Sum add_products(uint32_t products, Sum sum, bool saturate) {
  return saturate ? __builtin_elementwise_add_sat(sum, static_cast<Sum>(products)) : static_cast<Sum>(sum + products);
}

template <class Sum>
Sum dot4(bool a_is_signed, uint32_t a, bool b_is_signed, uint32_t b, Sum sum, bool saturate) {
  if (!saturate) return static_cast<Sum>(dot_of_bytes(a_is_signed, a, b_is_signed, b, sum));
  return add_products(dot_of_bytes(a_is_signed, a, b_is_signed, b, 0), sum, true);
}

template <class Sum, class Pair>
Sum dot2(Pair a, Pair b, Sum sum, bool saturate) {
  using Range = __heddle::IntegerRange<Sum>;
  const auto total =
      dot<16, int64_t>(Range::is_signed, bit_cast<uint32_t>(a), Range::is_signed, bit_cast<uint32_t>(b), sum);
  return static_cast<Sum>(saturate ? clamp<int64_t>(total, Range::smallest, Range::largest) : total);
}

/// The sum of the absolute differences of the fields. If `is_masked`, fields in which `reference` is 0 do not count.
template <unsigned kBits>
uint32_t differences(uint32_t a, uint32_t reference, bool is_masked) {
  uint32_t sum = 0;
#pragma unroll
  for (unsigned index = 0; index < 32 / kBits; ++index) {
    const int wanted = field<kBits>(reference, index, false);
    if (!is_masked || wanted != 0) sum += __builtin_abs(field<kBits>(a, index, false) - wanted);
  }
  return sum;
}

/// Compares `reference` with the four windows of four bytes that start at the first bytes of `a`.
template <class T>
Vector<T, 4> sliding_differences(uint64_t a, uint32_t reference, Vector<T, 4> sums, bool is_masked) {
#pragma unroll
  for (unsigned index = 0; index < 4; ++index) sums[index] += differences<8>(a >> 8 * index, reference, is_masked);
  return sums;
}

uint64_t packed_differences(uint64_t a, uint32_t reference, uint64_t sums, bool is_masked) {
  return bit_cast<uint64_t>(sliding_differences(a, reference, bit_cast<Vector<uint16_t, 4>>(sums), is_masked));
}

template <class T>
T median(T a, T b, T c) {
  return a < b ? clamp(c, a, b) : clamp(c, b, a);
}

}  // namespace

uint32_t dot_of_bytes(bool a_is_signed, uint32_t a, bool b_is_signed, uint32_t b, uint32_t sum) {
  return dot<8>(a_is_signed, a, b_is_signed, b, sum);
}

extern "C" {

unsigned BUILTIN(alignbit)(unsigned high, unsigned low, unsigned shift) { return __funnelshift_r(low, high, shift); }
unsigned BUILTIN(alignbyte)(unsigned high, unsigned low, unsigned bytes) {
  return __funnelshift_r(low, high, 8 * bytes);
}

unsigned BUILTIN(ubfe)(unsigned word, unsigned first, unsigned count) {
  return word >> first % 32 & ((1U << count % 32) - 1);
}
unsigned BUILTIN(sbfe)(unsigned word, unsigned first, unsigned count) {
  const unsigned shifted = static_cast<int>(word) >> first % 32;
  return count % 32 == 0 ? 0 : static_cast<int>(shifted << -count % 32) >> -count % 32;
}

// Selectors 0 to 7 pick a byte, 8 to 11 fill the byte with the sign of byte 1, 3, 5 or 7, 12 gives 0, and the rest
// 0xff.
unsigned BUILTIN(perm)(unsigned high, unsigned low, unsigned selectors) {
  const auto pick = [=](unsigned shift) {
    const unsigned selector = selectors >> shift & 0xff;
    const unsigned byte = __byte_perm(low, high, selector < 8 ? selector : 2 * selector + 1) & 0xff;
    return (selector < 8 ? byte : selector < 12 ? (byte >> 7) * 0xff : selector == 12 ? 0 : 0xff) << shift;
  };
  return pick(0) | pick(8) | pick(16) | pick(24);
}

// Bit 4 a + 2 b + c of `table` is the result for the bits a, b and c.
int BUILTIN(bitop3_b32)(int a, int b, int c, unsigned table) {
  int result = 0;
#pragma unroll
  for (unsigned row = 0; row < 8; ++row) {
    if ((table >> row & 1) != 0) result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
  }
  return result;
}
short BUILTIN(bitop3_b16)(short a, short b, short c, unsigned table) {
  return static_cast<short>(BUILTIN(bitop3_b32)(a, b, c, table));
}

// The mean of each pair of bytes, rounded up where `round_up` has the lowest bit of that byte set.
unsigned BUILTIN(lerp)(unsigned a, unsigned b, unsigned round_up) {
  return (a & b) + ((a ^ b) >> 1 & 0x7f7f7f7f) + ((a ^ b) & round_up & 0x01010101);
}

Vector<short, 2> BUILTIN(cvt_pk_i16)(int a, int b) {
  return {static_cast<short>(clamp(a, -32768, 32767)), static_cast<short>(clamp(b, -32768, 32767))};
}
Vector<uint16_t, 2> BUILTIN(cvt_pk_u16)(unsigned a, unsigned b) {
  return {static_cast<uint16_t>(clamp(a, 0U, 65535U)), static_cast<uint16_t>(clamp(b, 0U, 65535U))};
}

#define DEFINE_SHIFT_AND_PACK(name, low, high)                                                           \
  uint16_t BUILTIN(name)(int a, int b, unsigned shift) {                                                 \
    return (clamp(a >> shift % 32, low, high) & 0xff) | (clamp(b >> shift % 32, low, high) & 0xff) << 8; \
  }
DEFINE_SHIFT_AND_PACK(ashr_pk_i8_i32, -128, 127)
DEFINE_SHIFT_AND_PACK(ashr_pk_u8_i32, 0, 255)

unsigned BUILTIN(sad_u8)(unsigned a, unsigned b, unsigned sum) { return sum + differences<8>(a, b, false); }
unsigned BUILTIN(sad_hi_u8)(unsigned a, unsigned b, unsigned sum) { return sum + (differences<8>(a, b, false) << 16); }
unsigned BUILTIN(sad_u16)(unsigned a, unsigned b, unsigned sum) { return sum + differences<16>(a, b, false); }
unsigned BUILTIN(msad_u8)(unsigned a, unsigned b, unsigned sum) { return sum + differences<8>(a, b, true); }
uint64_t BUILTIN(qsad_pk_u16_u8)(uint64_t a, unsigned b, uint64_t sums) {
  return packed_differences(a, b, sums, false);
}
uint64_t BUILTIN(mqsad_pk_u16_u8)(uint64_t a, unsigned b, uint64_t sums) {
  return packed_differences(a, b, sums, true);
}
Vector<unsigned, 4> BUILTIN(mqsad_u32_u8)(uint64_t a, unsigned b, Vector<unsigned, 4> sums) {
  return sliding_differences(a, b, sums, true);
}

int BUILTIN(sudot4)(bool a_is_signed, int a, bool b_is_signed, int b, int sum, bool saturate) {
  return dot4(a_is_signed, a, b_is_signed, b, sum, saturate);
}
int BUILTIN(sudot8)(bool a_is_signed, int a, bool b_is_signed, int b, int sum, bool saturate) {
  return add_products(dot<4>(a_is_signed, a, b_is_signed, b, 0U), sum, saturate);
}

#define DEFINE_DOTS(sign, is_signed, Sum, Short, Byte)                                      \
  Sum BUILTIN(sign##dot2)(Vector<Short, 2> a, Vector<Short, 2> b, Sum sum, bool saturate) { \
    return dot2(a, b, sum, saturate);                                                       \
  }                                                                                         \
  Sum BUILTIN(sign##dot4)(Sum a, Sum b, Sum sum, bool saturate) {                           \
    return dot4(is_signed, a, is_signed, b, sum, saturate);                                 \
  }                                                                                         \
  Sum BUILTIN(sign##dot8)(Sum a, Sum b, Sum sum, bool saturate) {                           \
    return add_products(dot<4>(is_signed, a, is_signed, b, 0U), sum, saturate);             \
  }                                                                                         \
  Sum __ockl_##sign##dot2(Vector<Short, 2> a, Vector<Short, 2> b, Sum sum, bool saturate) { \
    return dot2(a, b, sum, saturate);                                                       \
  }                                                                                         \
  Sum __ockl_##sign##dot4(Vector<Byte, 4> a, Vector<Byte, 4> b, Sum sum, bool saturate) {   \
    return BUILTIN(sign##dot4)(bit_cast<Sum>(a), bit_cast<Sum>(b), sum, saturate);          \
  }                                                                                         \
  Sum __ockl_##sign##dot8(Sum a, Sum b, Sum sum, bool saturate) { return BUILTIN(sign##dot8)(a, b, sum, saturate); }
DEFINE_DOTS(s, true, int, short, char)
DEFINE_DOTS(u, false, unsigned, uint16_t, uint8_t)

// ROCm's device library has its own names for these operations.
#define DEFINE_ALIAS(name, Result, A, function) \
  Result __ockl_##name(A a, unsigned b, Result c) { return function(a, b, c); }
DEFINE_ALIAS(bfe_i32, unsigned, unsigned, BUILTIN(sbfe))
DEFINE_ALIAS(bfe_u32, unsigned, unsigned, BUILTIN(ubfe))
DEFINE_ALIAS(bitalign_u32, unsigned, unsigned, BUILTIN(alignbit))
DEFINE_ALIAS(bytealign_u32, unsigned, unsigned, BUILTIN(alignbyte))
DEFINE_ALIAS(lerp_u32, unsigned, unsigned, BUILTIN(lerp))
DEFINE_ALIAS(msad_u32, unsigned, unsigned, BUILTIN(msad_u8))
DEFINE_ALIAS(sad_u32, unsigned, unsigned, BUILTIN(sad_u8))
DEFINE_ALIAS(sadd_u32, unsigned, unsigned, __usad)
DEFINE_ALIAS(sadhi_u32, unsigned, unsigned, BUILTIN(sad_hi_u8))
DEFINE_ALIAS(sadw_u32, unsigned, unsigned, BUILTIN(sad_u16))
DEFINE_ALIAS(qsad_u64, uint64_t, uint64_t, BUILTIN(qsad_pk_u16_u8))
DEFINE_ALIAS(mqsad_u64, uint64_t, uint64_t, BUILTIN(mqsad_pk_u16_u8))

unsigned __ockl_bfm_u32(unsigned count, unsigned first) { return ((1U << count % 32) - 1) << first % 32; }
int __ockl_mul24_i32(int a, int b) { return __mul24(a, b); }
unsigned __ockl_mul24_u32(unsigned a, unsigned b) { return __umul24(a, b); }

#define DEFINE_COUNTS(bits)                                                               \
  uint##bits##_t __ockl_clz_u##bits(uint##bits##_t x) { return __builtin_clzg(x, bits); } \
  uint##bits##_t __ockl_ctz_u##bits(uint##bits##_t x) { return __builtin_ctzg(x, bits); } \
  uint##bits##_t __ockl_popcount_u##bits(uint##bits##_t x) { return __builtin_popcountg(x); }
DEFINE_COUNTS(8)
DEFINE_COUNTS(16)
DEFINE_COUNTS(32)
DEFINE_COUNTS(64)

#define DEFINE_ARITHMETIC(T, type, high_product)                                    \
  T __ockl_add_sat_##type(T a, T b) { return __builtin_elementwise_add_sat(a, b); } \
  T __ockl_sub_sat_##type(T a, T b) { return __builtin_elementwise_sub_sat(a, b); } \
  T __ockl_mul_hi_##type(T a, T b) { return high_product(a, b); }
DEFINE_ARITHMETIC(int32_t, i32, __mulhi)
DEFINE_ARITHMETIC(uint32_t, u32, __umulhi)
DEFINE_ARITHMETIC(int64_t, i64, __mul64hi)
DEFINE_ARITHMETIC(uint64_t, u64, __umul64hi)

#define DEFINE_ORDER(T, type)                                                                                   \
  T __ockl_min3_##type(T a, T b, T c) { return __builtin_elementwise_min(a, __builtin_elementwise_min(b, c)); } \
  T __ockl_max3_##type(T a, T b, T c) { return __builtin_elementwise_max(a, __builtin_elementwise_max(b, c)); } \
  T __ockl_median3_##type(T a, T b, T c) { return median(a, b, c); }
DEFINE_ORDER(int32_t, i32)
DEFINE_ORDER(uint32_t, u32)
}

}  // namespace heddle::devicelib
