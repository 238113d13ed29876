// The compiler's own types beneath HIP's vectors and 16-bit floats, and the floats of 4 and 6 bits.
#include <hip/hip_bfloat16.h>
#include <hip/hip_fp4.h>
#include <hip/hip_fp6.h>

#include "checks.h"

namespace conformance {
namespace {

TEST(NativeTypes, VectorsGiveTheCompilersVector) {
  check_on_both_sides([](Checker check) {
    float4 four = check(make_float4(1, 2, 3, 4));
    VERIFY(four.data[check(2)] == 3 && get_native_vector(four).w == 4);
    four.data[check(1)] = 7;
    four.data += float4::Native_vec_{1, 1, 1, 1};
    get_native_vector(four) *= 2;
    const auto [x, y, z, w] = four;
    VERIFY(x == 4 && y == 16 && z == 8 && w == 10);

    int3 three = make_vector_type<int, 3>(check(5));
    three.data[check(2)] = 6;
    get_native_vector(three) += get_native_vector(three);
    VERIFY(three == make_int3(10, 10, 12) && sizeof(int3::Native_vec_) == sizeof(int3));
  });
}

TEST(NativeTypes, SmallFloatsConvertToAndFromTheCompilers) {
  check_on_both_sides([](Checker check) {
    half2 pair = _Float16_2{check(_Float16{3}), 2};
    const _Float16_2 native = pair;
    VERIFY(native.x == 3 && pair.data[check(1)] == 2 && static_cast<__half2_raw>(pair).data.y == 2);
    pair += 1.0f;
    pair *= half(2);
    const half2 both = check(4);
    VERIFY(__heq(check(1), 1) && std::is_same_v<decltype(hsqrt(1)), half>);
    VERIFY(pair + both == half2(12, 10));
    VERIFY(__clamp_01(check(2.0f)) == half(1) && __clamp_01(check(-2.0f)) == half(0) && __clamp_01(0.5f) == half(0.5f));

    const __hip_bfloat162 wide = __bf16_2{check(static_cast<__bf16>(1.5f)), 2};
    VERIFY(static_cast<float>(static_cast<__bf16>(wide.x)) == 1.5f && static_cast<float>(__bf16_2(wide).y) == 2);
  });
}

TEST(NativeTypes, OperatorsOfBfloat16CanBeCalledByName) {
  check_on_both_sides([](Checker check) {
    hip_bfloat16 a(check(2.0f));
    VERIFY(float{operator-(a)} == -2 && float{operator+(a)} == 2 && float{operator*=(a, a)} == 4);
    VERIFY(float{operator++(a, 0)} == 4 && float{operator--(a)} == 4);
  });
}

/// The value of a code, from the definition of the format.
__host__ __device__ float value_of(unsigned code, unsigned fraction_bits, int bias) {
  const int exponent = static_cast<int>(code >> fraction_bits);
  const float fraction = static_cast<float>(code % (1U << fraction_bits)) / static_cast<float>(1U << fraction_bits);
  return exponent == 0 ? ldexpf(fraction, 1 - bias) : ldexpf(1 + fraction, exponent - bias);
}

template <class Tiny>
__host__ __device__ void check_every_code(Checker check, unsigned sign, unsigned fraction_bits, int bias) {
  for (unsigned code = 0; code < check(sign); ++code) {
    const float value = value_of(code, fraction_bits, bias);
    VERIFY(Tiny(value).__x == code && Tiny(-value).__x == (code | sign) && static_cast<float>(Tiny(-value)) == -value);
    // A tie goes to the even code, and nothing goes past the largest.
    const double middle = (value + value_of(code + 1, fraction_bits, bias)) / 2;
    const unsigned next = code + 1 < sign ? code + 1 : code;
    VERIFY(Tiny(middle).__x == (code % 2 == 0 ? code : next));
    VERIFY(Tiny(middle + 1e-12).__x == next && Tiny(middle - 1e-12).__x == code);
  }
  VERIFY(Tiny(check(-__builtin_inff())).__x == 2 * sign - 1 && Tiny(check(__builtin_nanf(""))).__x == sign - 1);
}

TEST(TinyFloats, RoundToNearestAndSaturate) {
  check_on_both_sides([](Checker check) {
    check_every_code<__hip_fp4_e2m1>(check, 8, 1, 1);
    check_every_code<__hip_fp6_e2m3>(check, 32, 3, 1);
    check_every_code<__hip_fp6_e3m2>(check, 32, 2, 3);
  });
}

TEST(TinyFloats, VectorsStartAtTheLowestBits) {
  check_on_both_sides([](Checker check) {
    const float4 numbers = check(make_float4(0.5f, -1, 3, 6));
    VERIFY(__hip_fp4x4_e2m1(numbers).__x == 0x75a1 && __hip_fp6x4_e2m3(numbers).__x == 0x1c142804);
    const float4 back = __hip_fp6x4_e3m2(numbers);
    VERIFY(back == numbers);

    const __hip_bfloat162 pair = __floats2bfloat162_rn(numbers.x, numbers.y);
    VERIFY(__hip_cvt_bfloat16raw2_to_fp4x2(pair, __HIP_E2M1, hipRoundNearest) == 0xa1);
    VERIFY(half2(__hip_cvt_fp6x2_to_halfraw2(0x2804, __HIP_E2M3)) == half2(0.5f, -1));
  });
}

}  // namespace
}  // namespace conformance
