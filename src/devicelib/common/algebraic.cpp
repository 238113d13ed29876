// Roots, reciprocals, remainders and vector lengths, and the functions that split and scale exponents.
#include "devicelib/common/ocml.h"
#include "devicelib/common/real.h"

namespace heddle::devicelib {
namespace {

template <class Real>
Real fraction_and_exponent(Real x, int* exponent) {
  using F = Format<Real>;
  const bool subnormal = magnitude(x) < kSmallestNormal<Real>;
  const Bits<Real> bits = bits_of(subnormal ? x * power_of_two<Real>(F::kFractionBits) : x);
  const Bits<Real> field = bits & bits_of(static_cast<Real>(kInfinity));
  const bool ordinary = x != 0 && is_finite(x);
  const int unbiased = static_cast<int>(field >> F::kFractionBits) - (F::kBias - 1);
  *exponent = ordinary ? unbiased - (subnormal ? F::kFractionBits : 0) : 0;
  return ordinary ? from_bits<Real>((bits ^ field) | bits_of(Real(0.5))) : x;
}

template <class Real>
int exponent_of(Real x) {
  int exponent = 0;
  fraction_and_exponent(x, &exponent);
  if (magnitude(x) == kInfinity) return INT32_MAX;
  return x == 0 || x != x ? INT32_MIN : exponent - 1;
}

template <class Real>
Real real_exponent_of(Real x) {
  if (x == 0) return -kInfinity;
  return is_finite(x) ? static_cast<Real>(exponent_of(x)) : magnitude(x);
}

/// sqrt(sum of squares), or its reciprocal, without overflow or underflow on the way.
template <bool reciprocal, class... Reals>
double length(Reals... parts) {
  double largest = 0;
  ((largest = magnitude<double>(parts) > largest ? magnitude<double>(parts) : largest), ...);
  constexpr bool kMayOverflow = ((sizeof(Reals) == sizeof(double)) || ...);
  const double scale = !kMayOverflow ? 1 : largest > 0x1p500 ? 0x1p-600 : largest < 0x1p-400 ? 0x1p600 : 1;
  double sum = 0;
  ((sum += (parts * scale) * (parts * scale)), ...);
  const double root = largest == kInfinity ? kInfinity : __builtin_sqrt(sum);
  return reciprocal ? 1 / root * scale : root / scale;
}

}  // namespace

extern "C" {

// A square root and a division would take several times as long. Halving the exponent by an integer shift gives a
// guess, one Newton step with tuned constants gives 10 bits, and a third-order step gives the rest.
float __ocml_rsqrt_f32(float x) {
  float y = from_bits<float>(0x5f1ffff9 - (bits_of(x) >> 1));
  y *= 1.68191391F - 0.703952253F * y * (x * y);
  const float miss = 1 - x * y * y;
  y += y * miss * (0.5F + 0.375F * miss);
  if (!is_positive_normal(x)) [[unlikely]] {
    y = 1 / __builtin_sqrtf(x);
  }
  return y;
}

double __ocml_rsqrt_f64(double x) { return 1 / __builtin_sqrt(x); }
double __ocml_rcbrt_f64(double x) { return 1 / __ocml_cbrt_f64(x); }
HEDDLE_FLOAT_THROUGH_DOUBLE(rcbrt)

// The quick forms use no approximate instructions, whose results differ between CPU models. A target may override them.
float __ocml_native_divide_f32(float x, float y) { return x / y; }
float __ocml_native_recip_f32(float x) { return 1 / x; }
float __ocml_native_rsqrt_f32(float x) { return __ocml_rsqrt_f32(x); }
float __ocml_native_sqrt_f32(float x) { return __builtin_sqrtf(x); }

#define DEFINE_FOR(T, suffix)                                                                      \
  T __ocml_frexp_##suffix(T x, int* exponent) { return fraction_and_exponent(x, exponent); }       \
  int __ocml_ilogb_##suffix(T x) { return exponent_of(x); }                                        \
  T __ocml_logb_##suffix(T x) { return real_exponent_of(x); }                                      \
  T __ocml_hypot_##suffix(T x, T y) { return static_cast<T>(length<false>(x, y)); }                \
  T __ocml_rhypot_##suffix(T x, T y) { return static_cast<T>(length<true>(x, y)); }                \
  T __ocml_len3_##suffix(T x, T y, T z) { return static_cast<T>(length<false>(x, y, z)); }         \
  T __ocml_rlen3_##suffix(T x, T y, T z) { return static_cast<T>(length<true>(x, y, z)); }         \
  T __ocml_len4_##suffix(T x, T y, T z, T w) { return static_cast<T>(length<false>(x, y, z, w)); } \
  T __ocml_rlen4_##suffix(T x, T y, T z, T w) { return static_cast<T>(length<true>(x, y, z, w)); }
DEFINE_FOR(float, f32)
DEFINE_FOR(double, f64)

// Works in double, where a quotient of up to 24 bits truncates correctly, and its product with the divisor is exact. A
// larger quotient is reduced 24 bits at a time.
float __ocml_fmod_f32(float x, float y) {
  const auto reduce = [](double r, double step) { return r < step ? r : r - __builtin_trunc(r / step) * step; };
  const double divisor = magnitude(y);
  double rest = magnitude(x);
  if (!(rest < divisor * 0x1p24)) [[unlikely]] {
    if (!is_finite(x) || !(divisor > 0)) return kNan;
    for (int shift = 11 * 24; shift > 0; shift -= 24) rest = reduce(rest, divisor * power_of_two<double>(shift));
  }
  return with_sign_of(static_cast<float>(reduce(rest, divisor)), x);
}

float __ocml_ldexp_f32(float x, int exponent) {
  return static_cast<float>(x * power_of_two<double>(clamp(exponent, -300, 300)));
}

double __ocml_ldexp_f64(double x, int exponent) {
  int own = 0;
  const double fraction = fraction_and_exponent(x, &own);
  const int total = clamp(own + clamp(exponent, -3000, 3000), -1100, 1100);
  return fraction * power_of_two<double>(total / 2) * power_of_two<double>(total - total / 2);
}

_Float16 __ocml_fma_f16(_Float16 x, _Float16 y, _Float16 z) {
  const double product = static_cast<float>(x) * static_cast<float>(y);
  return static_cast<_Float16>(__heddle::narrow_to_odd(product + static_cast<float>(z)));
}
}

}  // namespace heddle::devicelib
