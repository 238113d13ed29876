// AMD's builtins, and the __ockl and __ocml functions, that compute within one lane. The expected values follow from
// the pseudocode in AMD's ISA guides.
#include <bit>
#include <random>

#include "language/checks.h"

#define AMD(name) __builtin_amdgcn_##name

namespace conformance {
namespace {

template <class T, int count>
using Vector = T __attribute__((ext_vector_type(count)));

template <class T>
__device__ unsigned bits(T value) {
  return __builtin_bit_cast(unsigned, value);
}

using half = _Float16;

constexpr float kInfinity = __builtin_inff();
constexpr float kNan = __builtin_nanf("");

TEST(AmdArithmetic, BitsAndDifferences) {
  check_on_device(1, 1, [] __device__(Checker check) {
    VERIFY(AMD(alignbit)(check(0x12U), 0x34000000, 24) == 0x1234 &&
           AMD(alignbyte)(check(0x12U), 0x34000000, 7) == 0x1234);
    VERIFY(AMD(ubfe)(check(0xf50U), 4, 8) == 0xf5 && AMD(sbfe)(check(0xf50U), 4, 8) == 0xfffffff5);
    VERIFY(AMD(sbfe)(check(0x80000000), 28, 8) == 0xfffffff8 && AMD(sbfe)(check(~0U), 4, 32) == 0);
    VERIFY(AMD(perm)(0x77665544, check(0x33228100U), 0x0c080602) == 0x00ff6622);
    VERIFY(AMD(bitop3_b32)(check(0xf0), 0xcc, 0xaa, 0x96) == 0x96 && AMD(bitop3_b16)(check(short{0}), 0, 1, 1) == -2);
    VERIFY(AMD(lerp)(check(0xff010100), 0xfe020200, 0x01000101) == 0xff010200);
    VERIFY(bits(AMD(cvt_pk_i16)(check(-40000), 7)) == 0x00078000 &&
           bits(AMD(cvt_pk_u16)(1, check(70000))) == 0xffff0001);
    VERIFY(AMD(ashr_pk_i8_i32)(check(-1024), 20, 2) == 0x0580 && AMD(ashr_pk_u8_i32)(check(-4), 2000, 2) == 0xff00);
    VERIFY(AMD(sad_u8)(check(0x01ff0005), 0x03000002, 1) == 261 && AMD(msad_u8)(check(0x01ff0005), 0x03000002, 1) == 6);
    VERIFY(AMD(sad_hi_u8)(check(5), 2, 1) == 0x30001 && AMD(sad_u16)(check(0x01000005), 0x0002, 1) == 260);
    VERIFY(AMD(qsad_pk_u16_u8)(check(0x0000000900000001UL), 1, 0x1000000000000) == 0x000b000a000a0000);
    VERIFY(AMD(mqsad_u32_u8)(check(0x0504UL), 1, Vector<unsigned, 4>{0, 10, 0, 0})[1] == 14);
    VERIFY(__ockl_mul24_i32(check(0x7fffffe), 3) == -6 && __ockl_mul_hi_u32(check(~0U), 4) == 3);
    VERIFY(__ockl_sadd_u32(check(2), 9, 1) == 8 && __ockl_clz_u8(check(0)) == 8 && __ockl_clz_u64(check(1)) == 63);
  });
}

TEST(AmdArithmetic, DotProducts) {
  check_on_device(1, 1, [] __device__(Checker check) {
    VERIFY(AMD(sdot4)(check(0x01ff0203), 0x7f020202, 10, false) == 145 &&
           AMD(udot4)(check(0xff), 0xff, ~0U, false) == 65024);
    VERIFY(AMD(sdot4)(check(0x80), 1, INT32_MIN, true) == INT32_MIN && AMD(udot4)(check(2), 2, ~0U - 1, true) == ~0U);
    VERIFY(AMD(sudot4)(true, check(0x02ff), false, 0x03ff, 10, false) == 10 - 255 + 6);
    VERIFY(AMD(sudot4)(false, check(0xfe), true, 0xff, 0, false) == -254);
    VERIFY(AMD(sdot8)(check(0x7000000f), 0x20000003, 1, false) == 12 && AMD(udot8)(check(0xf), 0xf, 1, false) == 226);
    VERIFY(AMD(sudot8)(false, check(0xf0), true, 0xf0, 0, true) == -15);
    const Vector<short, 2> lowest = check(short{-32768});
    VERIFY(AMD(sdot2)(lowest, lowest, 0, true) == INT32_MAX && AMD(sdot2)(lowest, lowest, 0, false) == INT32_MIN);
    VERIFY(amd_mixed_dot(ushort2(check(65535), 2), ushort2(65535, 3), 0U, true) == 0xfffe0007);
    const Vector<half, 2> halves = {check(half(1.5)), -2};
    VERIFY(AMD(fdot2)(halves, halves, 1, false) == 7.25f && __ockl_fdot2(halves, halves, 1, true) == 1);
    VERIFY(AMD(fdot2_f16_f16)(halves, halves, 1) == 7.25f);
    const Vector<short, 2> bfloats = {check(short{0x3fc0}), 0x4000};  // 1.5 and 2
    VERIFY(AMD(fdot2_f32_bf16)(bfloats, bfloats, 1, false) == 7.25f &&
           AMD(fdot2_bf16_bf16)(bfloats, bfloats, 0) == 0x40c8);
    VERIFY(AMD(dot4_f32_fp8_bf8)(check(0x40000038), 0xc000003e, 1) == 1 + 1.5f - 4);
  });
}

TEST(AmdArithmetic, Maths) {
  check_on_device(1, 1, [] __device__(Checker check) {
    VERIFY(AMD(rcp)(check(4.0)) == 0.25 && AMD(rsq)(check(4.0)) == 0.5 && AMD(sqrt)(check(4.0)) == 2);
    VERIFY(AMD(rcph)(check(half(4))) == 0.25f && AMD(rsqh)(check(half(4))) == 0.5f);
    VERIFY(AMD(rsq_clampf)(check(0.0f)) == __FLT_MAX__ && AMD(ldexph)(check(half(3)), -24) == 0x3p-24f);
    VERIFY(fabsf(AMD(sinf)(check(1.25f)) - 1) < 1e-6f && fabsf(AMD(cosf)(check(-0.5f)) + 1) < 1e-6f);
    VERIFY(AMD(frexp_mantf)(check(-12.0f)) == -0.75f && AMD(frexp_expf)(check(0x1p-140f)) == -139);
    VERIFY(AMD(frexp_mant)(check(double{kInfinity})) == kInfinity && AMD(frexp_exp)(check(double{kNan})) == 0);
    VERIFY(AMD(fractf)(check(-1.25f)) == 0.75f && AMD(fract)(check(-1e-30)) < 1 && AMD(fracth)(check(half(-1e-5))) < 1);
    VERIFY(isnan(AMD(fractf)(check(kInfinity))));
    const float classes[] = {kNan, -kInfinity, -1, -1e-40f, -0.0f, 0, 1e-40f, 1, kInfinity};
    for (int i = 0; i < 9; ++i)
      VERIFY(AMD(classf)(check(classes[i]), 2 << i) && !AMD(classf)(check(classes[i]), ~(2 << i)));
    VERIFY(AMD(class)(check(__builtin_nans("")), 1) && AMD(classh)(check(half(1e-6)), 0x80));
    VERIFY(AMD(fmed3f)(check(5.0f), 1, 3) == 3 && AMD(fmed3f)(check(kNan), 448, -448) == -448);
    const float x = check(-4.0f);
    VERIFY(AMD(cubeid)(x, 1, 2) == 1 && AMD(cubesc)(x, 1, 2) == 2 && AMD(cubetc)(x, 1, 2) == -1 &&
           AMD(cubema)(x, 1, 2) == -8);
    VERIFY(__ocml_floor_f16(check(half(-1.5))) == -2 && __ocml_exp2_2f16(check(half(3)))[1] == 8);
    VERIFY(__ocml_isnan_2f16(check(half(kNan)))[0] == -1 && __ocml_scalbn_f32(check(3.0f), 2) == 12);
    VERIFY(__ocml_cvtrtp_f32_s32(check(0x1000001)) == 0x1000002 && __ocml_cvtrtz_f16_f32(check(1e6f)) == 65504);
  });
}

// This is the sequence that AMD's compiler emits for a division.
TEST(AmdArithmetic, TheStepsOfADivisionGiveItsResult) {
  std::mt19937 random(1);
  const float specials[] = {0, -0.0f, kInfinity, kNan, 1, 3, 1e-45f, 1e-39f, 3e38f};
  const auto draw = [&] {
    return random() % 8 == 0 ? specials[random() % 9] : std::bit_cast<float>(static_cast<uint32_t>(random()));
  };
  const auto pairs = tabulate(20000, [&](size_t) { return float2(draw(), draw()); });
  const auto quotients = map_on_device<float>(pairs, [] __device__(float2 pair) {
    bool scales = false;
    const float d = AMD(div_scalef)(pair.x, pair.y, false, &scales);
    const float n = AMD(div_scalef)(pair.x, pair.y, true, &scales);
    float r = 1 / d;
    r = fmaf(fmaf(-d, r, 1), r, r);
    float q = n * r;
    q = fmaf(fmaf(-d, q, n), r, q);
    return AMD(div_fixupf)(AMD(div_fmasf)(fmaf(-d, q, n), r, q, scales), pair.y, pair.x);
  });
  for (size_t i = 0; i < pairs.size(); ++i) {
    const float exact = pairs[i].x / pairs[i].y;
    ASSERT_TRUE(std::isnan(exact) ? std::isnan(quotients[i])
                                  : std::bit_cast<int>(exact) == std::bit_cast<int>(quotients[i]))
        << std::hexfloat << pairs[i].x << " / " << pairs[i].y << " gave " << quotients[i];
  }
}

TEST(AmdArithmetic, Conversions) {
  check_on_device(1, 1, [] __device__(Checker check) {
    VERIFY(bits(AMD(cvt_pkrtz)(check(1.9999f), -1e9f)) == 0xfbff3fff);
    VERIFY(bits(AMD(cvt_pknorm_i16)(check(-2.0f), 0.5f)) == 0x40008001 &&
           bits(AMD(cvt_pknorm_u16)(check(kNan), 2)) == 0xffff0000);
    VERIFY(AMD(cvt_pk_u8_f32)(check(300.0f), 2, 0x11223344) == 0x11ff3344 && AMD(cvt_off_f32_i4)(check(9)) == -0.4375f);
    VERIFY(AMD(cvt_f32_fp8)(check(0x7e00), 1) == 448 && AMD(cvt_pk_f32_bf8)(check(0x7cbe0000), true)[0] == -1.5f);
    VERIFY(AMD(cvt_pk_fp8_f32)(check(1.0f), 1000, 0x11223344, true) == 0x7f383344);
    VERIFY(AMD(cvt_pk_bf8_f32)(check(1e6f), -1, 0x11223344, false) == 0x1122bc7c);
    // 1 + 1/32 lies a quarter of the way to the next number.
    VERIFY(AMD(cvt_sr_fp8_f32)(check(1.03125f), 0xbfffffff, 0, 1) == 0x3800);
    VERIFY(AMD(cvt_sr_fp8_f32)(check(1.03125f), 0xc0000000, 0, 1) == 0x3900);
    VERIFY(bits(AMD(cvt_sr_f16_f32)(Vector<half, 2>{}, check(1.0001f), ~0U, true)) == 0x3c010000);
    VERIFY(AMD(prng_b32)(check(0x80000001)) == (2 ^ 197));
  });
}

TEST(AmdArithmetic, ScaledConversions) {
  check_on_device(1, 1, [] __device__(Checker check) {
    VERIFY(AMD(cvt_scalef32_f32_fp8)(check(0x3c00), 7, 1) == 6);  // Only the scale's exponent counts.
    VERIFY(bits(AMD(cvt_scalef32_pk_bf8_f32)(Vector<short, 2>{5, 5}, check(6.0f), -4, 4, true)) == 0xbc3e0005);
    VERIFY(AMD(cvt_scalef32_pk_fp4_f32)(0x11111111, check(1.0f), -100, 2, 2) == 0x11f11111);
    VERIFY(bits(AMD(cvt_scalef32_pk_f16_fp4)(check(0xb700), 0.5f, 1)) == 0xba004200);
    VERIFY(AMD(cvt_scalef32_sr_pk_fp4_f32)(0, Vector<float, 2>{check(4.5f), 1}, ~0U, 1, 0) == 0x27);
    Vector<float, 32> numbers;
    for (int i = 0; i < 32; ++i) numbers[i] = check(i - 16.0f);
    const auto packed = AMD(cvt_scalef32_2xpk16_fp6_f32)(numbers.even, numbers.odd, 8);
    VERIFY((packed[0] & 0xfff) == (0x30 | 0x2f << 6));
    const auto unpacked = AMD(cvt_scalef32_pk32_f32_fp6)(packed, 8);
    for (int i = 0; i < 32; ++i) VERIFY(unpacked[i] == i - 16);
  });
}

}  // namespace
}  // namespace conformance
