// Tools for working on the parts of floating-point numbers.
//
// A CPU runs this library across SIMD lanes, where a divergent branch costs both of its sides and a table lookup costs
// a gather. So hot functions use selects and polynomials, and keep rare inputs behind one unlikely branch. They are
// accurate whether or not a * b + c is fused. The polynomials are minimax fits, and each notes its interval.
#pragma once

#include <heddle/rounding.h>
#include <stdint.h>

namespace heddle::devicelib {

template <class Real>
struct Format;

template <>
struct Format<float> {
  using Bits = uint32_t;
  static constexpr int kFractionBits = 23;
  static constexpr int kBias = 127;
};

template <>
struct Format<double> {
  using Bits = uint64_t;
  static constexpr int kFractionBits = 52;
  static constexpr int kBias = 1023;
};

template <class Real>
using Bits = typename Format<Real>::Bits;

template <class Real>
constexpr Bits<Real> bits_of(Real x) {
  return __builtin_bit_cast(Bits<Real>, x);
}

template <class Real>
constexpr Real from_bits(Bits<Real> bits) {
  return __builtin_bit_cast(Real, bits);
}

/// 2 to the power `biased` - kBias. Bits beyond the exponent field and the sign are dropped.
template <class Real>
constexpr Real from_biased_exponent(Bits<Real> biased) {
  return from_bits<Real>(biased << Format<Real>::kFractionBits);
}

template <class Real>
constexpr Real power_of_two(int exponent) {
  return from_biased_exponent<Real>(exponent + Format<Real>::kBias);
}

/// Adding this to a number of much smaller magnitude rounds it to an integer, which the low bits of the sum then hold.
template <class Real>
inline constexpr Real kRounder = Real(1.5) * power_of_two<Real>(Format<Real>::kFractionBits);

template <class Real>
inline constexpr Real kSmallestNormal = from_biased_exponent<Real>(1);

inline constexpr float kInfinity = __builtin_inff();
inline constexpr float kNan = __builtin_nanf("");
inline constexpr double kPi = 3.14159265358979323846;

template <class Real>
Real magnitude(Real x) {
  return __builtin_elementwise_abs(x);
}

template <class Real>
Real with_sign_of(Real x, Real sign) {
  return __builtin_elementwise_copysign(x, sign);
}

template <class Real>
bool is_finite(Real x) {
  return magnitude(x) < kInfinity;
}

/// One unsigned comparison of the bits rules out zero, subnormals, negative numbers, infinity and NaN.
template <class Real>
bool is_positive_normal(Real x) {
  constexpr Bits<Real> kLeast = bits_of(kSmallestNormal<Real>);
  return bits_of(x) - kLeast < bits_of(static_cast<Real>(kInfinity)) - kLeast;
}

/// NaN passes through.
template <class T>
T clamp(T x, T low, T high) {
  x = x < low ? low : x;
  return x > high ? high : x;
}

/// Evaluates a polynomial by Horner's rule. The coefficients start with the constant term.
template <class Real, class... Higher>
Real polynomial(Real x, Real constant, Higher... higher) {
  if constexpr (sizeof...(higher) == 0) {
    return constant;
  } else {
    return polynomial(x, higher...) * x + constant;
  }
}

/// ln(2) in two parts. The high part has few enough bits for its product with any exponent to be exact.
template <class Real>
inline constexpr Real kLn2High = sizeof(Real) == 4 ? 0x1.62e4p-1 : 0x1.62e42fefa3p-1;
template <class Real>
inline constexpr Real kLn2Low = sizeof(Real) == 4 ? 0x1.7f7d1cp-20 : 0x1.3de6af278ece6p-42;

/// A double-double: the unevaluated sum high + low, which holds about twice a double's precision.
struct Sum {
  double high;
  double low;
};

inline Sum exact_sum(double a, double b) {
  const double high = a + b;
  const double b_part = high - a;
  return {high, (a - (high - b_part)) + (b - b_part)};
}

inline Sum exact_product(double a, double b) {
  const double high = a * b;
  return {high, __builtin_fma(a, b, -high)};
}

}  // namespace heddle::devicelib
