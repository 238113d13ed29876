// Vector types, 16-bit floats, complex numbers, and the integer and casting intrinsics.
#include <hip/hip_bf16.h>
#include <hip/hip_bfloat16.h>
#include <hip/hip_complex.h>
#include <hip/hip_fp16.h>
#include <hip/hip_math_constants.h>

#include <array>
#include <climits>
#include <complex>

#include "checks.h"

namespace conformance {
namespace {

template <class T>
constexpr bool has_layout(size_t size, size_t alignment) {
  return sizeof(T) == size && alignof(T) == alignment && std::is_trivial_v<T> && std::is_standard_layout_v<T>;
}
static_assert(has_layout<char1>(1, 1) && has_layout<uchar4>(4, 4) && has_layout<short3>(6, 2));
static_assert(has_layout<int2>(8, 8) && has_layout<float3>(12, 4) && has_layout<float4>(16, 16));
static_assert(has_layout<double2>(16, 16) && has_layout<double4>(32, 32) && has_layout<ulonglong3>(24, 8));
static_assert(has_layout<half>(2, 2) && has_layout<half2>(4, 4) && has_layout<__hip_bfloat162>(4, 4));
static_assert(make_int2(1, 2) * 2 + int2(1) == int2(3, 5));

TEST(VectorTypes, OperatorsWorkOnEachElement) {
  check_on_both_sides([](Checker check) {
    float4 a = check(make_float4(1, 2, 3, 4));
    VERIFY(a + a == 2 * a && a * a == make_float4(1, 4, 9, 16) && 12 / a == make_float4(12, 6, 4, 3));
    VERIFY(-a - 1 == make_float4(-2, -3, -4, -5) && a != make_float4(1, 2, 3, 5) && a[check(2)] == 3);
    a *= 2;
    a -= {1, 1, 1, 2};
    VERIFY(a++ == make_float4(1, 3, 5, 6) && --a == make_float4(1, 3, 5, 6));
    const uchar3 b = check(make_uchar3(200, 5, 0));
    VERIFY(b + b == make_uchar3(144, 10, 0) && b % 3 == make_uchar3(2, 2, 0) && ~b == make_uchar3(55, 250, 255));
    VERIFY(((b >> 1 | 1) ^ (b << 1 & 0x88)) == make_uchar3(229, 11, 1));
    VERIFY(longlong1(check(-7)) / 2 == -3);
  });
}

TEST(Intrinsics, CountAndMoveBits) {
  check_on_device(1, 3, [] __device__(Checker check) {
    VERIFY(__popc(check(0xf0f00001U)) == 9 && __popcll(check(~0ULL)) == 64);
    VERIFY(__clz(check(0)) == 32 && __clz(check(-1)) == 0 && __clzll(check(1LL << 33)) == 30);
    VERIFY(__ffs(check(0)) == 0 && __ffs(check(0x80000000U)) == 32 && __ffsll(check(1ULL << 40)) == 41);
    VERIFY(__brev(check(6U)) == 0x60000000 && __brevll(check(1ULL)) == 1ULL << 63);
    VERIFY(__fns(check(0b10110100), 3, 2) == 5 && __fns(check(0b10110100), 6, -3) == 2 && __fns(check(1), 1, 1) == -1);
    VERIFY(__byte_perm(check(0x33221100U), 0x77665544, 0x5072) == 0x55007722);
    VERIFY(__funnelshift_l(check(0xab000000U), 0x11, 40) == 0x11ab && __funnelshift_lc(check(5U), 6, 40) == 5);
    VERIFY(__funnelshift_r(check(0x1100U), 0xab, 8) == 0xab000011 && __funnelshift_rc(check(5U), 6, 40) == 6);
    VERIFY(__bitextract_u32(check(0xabcdU), 28, 24) == 0xabcd0 && __bitextract_u64(check(~0UL), 3, 64) == 0);
    VERIFY(__bitextract_u32(check(0xabcdU), 4, 8) == 0xbc && __bitinsert_u64(check(~0UL), 0, 36, 4) == ~(15UL << 36));
    VERIFY(__builtin_amdgcn_sdot4(check(0x01ff0203), 0x7f020202, 10, false) == 145);
    VERIFY(amd_mixed_dot(check(ushort2(65535, 2)), ushort2(65535, 3), 1U, false) == 0xfffe0008);
    VERIFY(amd_mixed_dot(check(0x8f), 0x73, INT_MIN + 5, true) == INT_MIN);
    VERIFY(__builtin_amdgcn_perm(0x77665544, check(0x33228100U), 0x0c080602) == 0x00ff6622);
  });
}

TEST(Intrinsics, DoWideAndHalvingArithmetic) {
  check_on_device(1, 3, [] __device__(Checker check) {
    VERIFY(__hadd(check(INT_MAX), INT_MAX - 1) == INT_MAX - 1 && __rhadd(check(-3), 0) == -1);
    VERIFY(__uhadd(check(~0U), 2) == 0x80000000 && __urhadd(check(~0U), 2) == 0x80000001);
    VERIFY(__sad(check(INT_MIN), INT_MAX, 0) == ~0U && __usad(check(3U), 10, 100) == 107);
    VERIFY(__mul24(check(0x7fffffff), 5) == -5 && __umul24(check(0xff000003U), 5) == 15);
    VERIFY(__mulhi(check(-1), 5) == -1 && __umulhi(check(~0U), 5) == 4);
    VERIFY(__mul64hi(check(LLONG_MIN), 4) == -2 && __umul64hi(check(~0ULL), ~0ULL) == ~0ULL - 1);
    VERIFY(min(check(3), -1) == -1 && max(check(3U), ~0U) == ~0U && max(check(1LL << 60), 1LL) == 1LL << 60);
    VERIFY(min(check(HIP_NAN_F), 2.0F) == 2 && max(check(0.5), 2) == 2 && abs(check(-2.5F)) == 2.5F);
  });
}

TEST(Intrinsics, ConversionsRoundAndSaturate) {
  check_on_device(1, 3, [] __device__(Checker check) {
    const float x = check(-2.5F);
    VERIFY(__float2int_rn(x) == -2 && __float2int_rz(x) == -2 && __float2ll_rd(x) == -3 && __float2ll_ru(x) == -2);
    VERIFY(__double2uint_rn(check(3.5)) == 4 && __double2ull_ru(check(0x1p52 - 0.5)) == 1ULL << 52);
    VERIFY(__float2int_rn(check(1e20F)) == INT_MAX && __float2uint_rz(x) == 0 && __float2int_rd(check(HIP_NAN_F)) == 0);
    VERIFY(__ull2float_rz(check(~0ULL)) == 0x1.fffffep63F && __ll2float_ru(check((1LL << 40) + 1)) == 0x1.000002p40F);
    VERIFY(__float_as_uint(x) == 0xc0200000 && __int_as_float(check(0x3f800000)) == 1);
    VERIFY(__hiloint2double(check(0x3ff00000), -1) == 0x1.00000ffffffffp0 &&
           __double2hiint(check(-2.0)) == INT_MIN / 2);
  });
}

TEST(Intrinsics, ConversionsRoundAsTheirSuffixSaysAndLeaveLaterArithmeticAlone) {
  struct Input {
    float real;
    double precise;
    int whole;
  };
  using Four = std::array<float, 4>;  // To nearest, towards zero, down and up.
  using Results = std::array<Four, 4>;
  constexpr float kAbove = 1 + 0x1p-23F;  // The next float after 1.
  constexpr int kBig = 1 << 24;           // From here on, floats are 2 apart.
  const std::vector<Input> inputs{{2.5F, 1 + 0x1p-30, kBig + 1},
                                  {-2.5F, -1 - 0x1p-30, -kBig - 1},
                                  {3.5F, kAbove - 0x1p-30, kBig + 3},
                                  {-7, -kAbove, -kBig - 2}};
  const auto results = map_on_device<Results>(inputs, [] __device__(Input in) {
    const auto [x, y, n] = in;
    return Results{
        Four{float(__float2int_rn(x)), float(__float2int_rz(x)), float(__float2int_rd(x)), float(__float2int_ru(x))},
        Four{__double2float_rn(y), __double2float_rz(y), __double2float_rd(y), __double2float_ru(y)},
        Four{__int2float_rn(n), __int2float_rz(n), __int2float_rd(n), __int2float_ru(n)},
        Four{roundf(x), x + 0x1p-30F}};
  });
  EXPECT_EQ(results[0], (Results{{{2, 2, 2, 3}, {1, 1, 1, kAbove}, {kBig, kBig, kBig, kBig + 2}, {3, 2.5}}}));
  EXPECT_EQ(results[1],
            (Results{{{-2, -2, -3, -2}, {-1, -1, -kAbove, -1}, {-kBig, -kBig, -kBig - 2, -kBig}, {-3, -2.5}}}));
  EXPECT_EQ(results[2],
            (Results{{{4, 3, 3, 4}, {kAbove, 1, 1, kAbove}, {kBig + 4, kBig + 2, kBig + 2, kBig + 4}, {4, 3.5}}}));
  const auto exact = [](float value) { return Four{value, value, value, value}; };
  EXPECT_EQ(results[3], (Results{exact(-7), exact(-kAbove), exact(-kBig - 2), {-7, -7}}));
}

float value_of_half(int bits) {
  const int exponent = bits >> 10 & 31;
  const int fraction = bits & 1023;
  const float size = exponent == 31 ? (fraction == 0 ? INFINITY : NAN)
                                    : std::ldexp(fraction + (exponent > 0 ? 1024 : 0), std::max(exponent, 1) - 25);
  return bits >> 15 ? -size : size;
}

TEST(Half, EveryValueConvertsAndRoundsToItsNeighbours) {
  struct Seen {
    float value;
    unsigned short nearest, zero, down, up;
  };
  // Each input is a half's bits, and the number midway to the next half.
  std::vector<std::pair<int, float>> inputs;
  for (int bits = 0; bits < 0x10000; ++bits) {
    if ((bits & 0x7fff) < 0x7bff) inputs.emplace_back(bits, (value_of_half(bits) + value_of_half(bits + 1)) / 2);
  }
  const auto results = map_on_device<Seen>(inputs, [] __device__(std::pair<int, float> in) {
    return Seen{__half2float(__ushort_as_half(in.first)), __half_as_ushort(__float2half(in.second)),
                __half_as_ushort(__float2half_rz(in.second)), __half_as_ushort(__float2half_rd(in.second)),
                __half_as_ushort(__float2half_ru(in.second))};
  });
  for (size_t i = 0; i < inputs.size(); ++i) {
    const int bits = inputs[i].first;
    const int negative = bits >> 15;
    ASSERT_EQ(results[i].value, value_of_half(bits));
    ASSERT_EQ(results[i].nearest, bits + bits % 2);
    ASSERT_EQ(results[i].zero, bits);
    ASSERT_EQ(results[i].down, bits + negative);
    ASSERT_EQ(results[i].up, bits + 1 - negative);
  }
}

TEST(Half, ArithmeticRoundsOnce) {
  check_on_both_sides([](Checker check) {
    const half big = check(2048), tiny = check(0x1p-24), nan = check(HIP_NAN_F);
    VERIFY(big + half(1) == big && big + half(3) == half(2052) && __hisinf(big * big) && tiny / half(2) == half(0));
    VERIFY(__hfma(half(683), half(check(3)), tiny) == half(2050) && half(check(2049 + 1e-9)) == half(2050));
    VERIFY(__hadd_rn(HIPRT_MAX_NORMAL_FP16, big) == HIPRT_INF_FP16 && __hmul_rn(HIPRT_ONE_FP16, big) == big);
    VERIFY(__hadd_sat(big, big) == half(1) && __hmul_sat(nan, big) == half(0) && __hmax(nan, big) == big);
    VERIFY(!__hne(nan, big) && __hneu(nan, big) && __hgtu(nan, big) && nan != nan && __hisnan(__hmin_nan(big, nan)));
    VERIFY(__int2half_ru(check(2049)) == half(2050) && __ull2half_rz(check(~0ULL)) == half(65504));
    VERIFY(__half2short_rn(big * half(30)) == SHRT_MAX && __half2int_rd(-tiny) == -1 && __half2ushort_rz(-big) == 0);
    VERIFY(hsqrt(big + big) == half(64) && hexp2(half(check(-3))) == half(0.125) && hlog2(big) == half(11));
    volatile half cell = big;
    cell = half(cell) - half(48);
    VERIFY(static_cast<int>(cell) == 2000);
  });
}

TEST(Half, PairsWorkOnBothHalves) {
  check_on_both_sides([](Checker check) {
    half2 a = __floats2half2_rn(check(1.5F), -2);
    const half2 b = __half2half2(half(check(4)));
    VERIFY(__half22float2(__hfma2(a, b, a)) == make_float2(7.5F, -10) && __h2div(b, a).y == half(-2));
    VERIFY(__lowhigh2highlow(a) == make_half2(-2, 1.5) && __lows2half2(a, b) == make_half2(1.5, 4));
    VERIFY(__hgt2(a, __hneg2(a)) == make_half2(1, 0) && __hblt2(a, b) && !__hbgt2(a, -a) && a != make_half2(1.5, 0));
    VERIFY(a < b && a <= b && !(a >= b) && !(a < -a) && a <= -a && a >= -a && !__hble2(a, -a));
    VERIFY(half2(4) == b && a.data.x == 1.5 && a.data.y == -2);
    a *= b;
    VERIFY(__low2float(++a) == 7 && __high2float(__habs2(a)) == 7);
  });
}

TEST(Bfloat16, KeepsEightBitsAndAFloatsRange) {
  check_on_both_sides([](Checker check) {
    const __hip_bfloat16 a = __float2bfloat16(check(257.0F));
    VERIFY(__bfloat162float(a) == 256 && __bfloat16_as_ushort(a) == 0x4380 && float(a + __hip_bfloat16(3)) == 260);
    VERIFY(float(__float2bfloat16_ru(check(0x1.001p100F))) == 0x1.02p100F && __hisnan(__float2bfloat16(check(NAN))));
    VERIFY(__bfloat1622float2(__hmul2(__bfloat162bfloat162(a), {2, -1})) == make_float2(512, -256));
    const hip_bfloat16 old(check(259.0F));
    VERIFY(float(old) == 260 && float(hip_bfloat16(check(259.0F), hip_bfloat16::truncate)) == 258);
    VERIFY(static_cast<half>(old) == half(260) && static_cast<half>(a) == half(256));
    VERIFY(float(old * old) == 67584 && -old < old);
    VERIFY(std::iszero(-(old - old)) && !std::iszero(old));
  });
}

TEST(Complex, BothKindsWork) {
  check_on_both_sides([](Checker check) {
    const hipComplex a = make_hipComplex(check(3), 4);
    VERIFY(hipCabsf(a) == 5 && hipCmulf(a, a) == make_hipComplex(-7, 24) && hipCimagf(hipConjf(a)) == -4);
    VERIFY(hipCdiv(make_hipDoubleComplex(-7, 24), hipComplexFloatToDouble(a)) == make_hipDoubleComplex(3, 4));
    const std::complex<double> z(check(3), 4);
    VERIFY(std::abs(z * z / z - z) < 1e-14 && std::abs(std::exp(std::log(z)) - z) < 1e-14);
  });
}

}  // namespace
}  // namespace conformance
