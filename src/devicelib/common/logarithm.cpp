// Logarithms, and the powers that are built on them.
#include "devicelib/common/real.h"

namespace heddle::devicelib {
namespace {

/// x = (1 + fraction) * 2^exponent, with 1 + fraction between sqrt(1/2) and sqrt(2).
/// Where log(x) is not finite, `exponent` is that result.
template <class Real>
struct Parts {
  Real fraction;
  Real exponent;
};

template <class Real>
Parts<Real> split(Real x) {
  constexpr int kFractionBits = Format<Real>::kFractionBits;
  constexpr Bits<Real> kLowest = bits_of(static_cast<Real>(0.70710678118654752));
  Real offset = -(kRounder<Real> + Format<Real>::kBias);
  if (rarely(!(x >= kSmallestNormal<Real> && x < kInfinity))) {
    offset = x == 0 ? -kInfinity : x == kInfinity ? kInfinity : x > 0 ? offset - kFractionBits : kNan;
    x *= power_of_two<Real>(kFractionBits);
  }
  const Bits<Real> shifted = bits_of(x) + (bits_of(Real(1)) - kLowest);
  const Real scaled = from_bits<Real>((shifted & (bits_of(kSmallestNormal<Real>) - 1)) + kLowest);
  return {scaled - 1, from_bits<Real>(bits_of(kRounder<Real>) | shifted >> kFractionBits) + offset};
}

/// log(1 + f) - f, for a fraction.
float log_tail(float f) {
  return f * f *
         polynomial(f, -0.5F, 0.333333313F, -0.25000307F, 0.199978709F, -0.166325942F, 0.142893165F, -0.131909475F,
                    0.121995635F, -0.0684251413F);
}

/// x^y for x >= 0. Working in double makes the result all but correctly rounded, and exact where it can be.
float unsigned_power(float x, float y) {
  const Parts<float> parts = split(x);
  const double f = parts.fraction;
  const double s = f / (2 + f);
  const double log2 = parts.exponent + s * polynomial(s * s, 2.8853900817901414, 0.9617966732849922, 0.5770835941891334,
                                                      0.4116722390149166, 0.3407379097580276);
  const double z = clamp(y * log2, -200.0, 200.0);
  constexpr double kShift = kRounder<double> + Format<double>::kBias;
  const double shifted = z + kShift;
  // On [-1/2, 1/2].
  const double near_one =
      polynomial(z - (shifted - kShift), 1.0, 0.6931471807044258, 0.24022650919961025, 0.055504103025176145,
                 0.009618054646263707, 0.001333400957758264, 0.0001546239528123693, 1.5175829648173786e-05);
  return static_cast<float>(near_one * from_biased_exponent<double>(bits_of(shifted)));
}

}  // namespace

extern "C" {

float __ocml_log_f32(float x) {
  const auto [f, e] = split(x);
  return e * 0x1.62e4p-1F + (f + (e * 0x1.7f7d1cp-20F + log_tail(f)));
}

// Here and below, f's factor is split so that the largest term is exact.
float __ocml_log2_f32(float x) {
  const auto [f, e] = split(x);
  return e + (f + (f * 0.442695041F + log_tail(f) * 1.44269504F));
}

float __ocml_log10_f32(float x) {
  const auto [f, e] = split(x);
  return e * 0x1.344p-2F + (f * 0.5F + (e * 0x1.3509f8p-18F + (log_tail(f) * 0.434294482F - f * 0.0657055181F)));
}

float __ocml_native_log2_f32(float x) { return __ocml_log2_f32(x); }

double __ocml_log_f64(double x) {
  const auto [f, e] = split(x);
  // log(1 + f) = 2 atanh(s) = 2s + s * series, and 2s = f - f^2 / 2 + s f^2 / 2.
  const double s = f / (2 + f);
  const double z = s * s;
  const double series =
      z * polynomial(z, 0.6666666666666734, 0.39999999999416724, 0.2857142874199819, 0.2222219860894984,
                     0.18183562617811547, 0.15314091412760436, 0.14795562981663749);
  const double half_square = 0.5 * f * f;
  // Both parts of ln(2) are positive, so that an infinite exponent stays infinite.
  const double tail = (e * 0x1.3de6af278ece6p-42 + s * (half_square + series)) - half_square;
  return e * 0x1.62e42fefa3p-1 + (f + tail);
}

float __ocml_pow_f32(float x, float y) {
  if (y == 2) return x * x;
  const float power = unsigned_power(magnitude(x), y);
  if (rarely(!(x > 0) || power != power)) {
    if (y == 0 || x == 1 || (x == -1 && magnitude(y) == kInfinity)) return 1;
    if (__builtin_truncf(y) != y) return x < 0 && is_finite(x) ? kNan : power;
    const bool odd = __builtin_truncf(y / 2) != y / 2;
    return odd ? with_sign_of(power, x) : power;
  }
  return power;
}

float __ocml_pown_f32(float x, int n) {
  if (n == 2) return x * x;
  double power = 1;
  double square = x;
  for (unsigned rest = n < 0 ? 0U - n : n; rest != 0; rest >>= 1) {
    if ((rest & 1) != 0) power *= square;
    square *= square;
  }
  return static_cast<float>(n < 0 ? 1 / power : power);
}
}

}  // namespace heddle::devicelib
