// Powers. The logarithm is computed in extra precision, so a result that can be represented exactly is exact.
#include "devicelib/common/power.h"

#include "devicelib/common/exponential.h"
#include "devicelib/common/logarithm.h"

namespace heddle::devicelib {
namespace {

/// x^y for x >= 0.
float unsigned_power(float x, float y) {
  const Parts<float> parts = split(x);
  const double f = parts.fraction;
  const double s = f / (2 + f);
  const double log2 = parts.exponent + s * polynomial(s * s, 2.8853900817901414, 0.9617966732849922, 0.5770835941891334,
                                                      0.4116722390149166, 0.3407379097580276);
  const double z = clamp(y * log2, -200.0, 200.0);
  constexpr double kShift = kRounder<double> + Format<double>::kBias;
  const double shifted = z + kShift;
  // 2^r for r in [-1/2, 1/2].
  const double near_one =
      polynomial(z - (shifted - kShift), 1.0, 0.6931471807044258, 0.24022650919961025, 0.055504103025176145,
                 0.009618054646263707, 0.001333400957758264, 0.0001546239528123693, 1.5175829648173786e-05);
  return static_cast<float>(near_one * from_biased_exponent<double>(bits_of(shifted)));
}

/// log(1 + f) = 2 atanh(s) = 2s + 2s^3 / 3 + ..., with s = f / (2 + f).
Sum precise_log(double f) {
  const Sum divisor = exact_sum(2, f);
  const double reciprocal = 1 / divisor.high;
  const double s = f * reciprocal;
  const double s_low = (__builtin_fma(-s, divisor.high, f) - s * divisor.low) * reciprocal;
  const Sum square = exact_product(s, s);
  const Sum cube = exact_product(square.high, s);
  const Sum second = exact_product(cube.high, 2.0 / 3);
  const double second_low = second.low + (cube.low + square.low * s) * (2.0 / 3) + cube.high * 3.700743415417188e-17;
  const double rest = cube.high * square.high *
                      polynomial(square.high, 0.40000000000002256, 0.28571428570099616, 0.22222222519915058,
                                 0.18181784367739615, 0.15386757308244048, 0.1325681814538453, 0.13196326136918207);
  const Sum leading = exact_sum(2 * s, second.high);
  return {leading.high, leading.low + second_low + 2 * s_low * polynomial(square.high, 1.0, 1.0, 1.0) + rest};
}

double unsigned_power(double x, double y) {
  const auto [f, e] = split(x);
  const Sum fraction = precise_log(f);
  const Sum log = exact_sum(e * kLn2High<double>, fraction.high);
  const Sum z = exact_product(y, log.high);
  const double high = clamp(z.high, -800.0, 800.0);
  const double low = magnitude(high) < 800 ? z.low + y * (log.low + (fraction.low + e * kLn2Low<double>)) : 0;

  const WholePart<double> n(high + low, kLog2E);
  const Sum r = exact_sum(high - n.value() * kLn2High<double>, low - n.value() * kLn2Low<double>);
  const Sum linear = exact_sum(1, r.high);
  return n.scale(linear.high + (linear.low + r.low * linear.high + exp_tail(r.high)));
}

}  // namespace

extern "C" {

float __ocml_pow_f32(float x, float y) { return power(x, y, unsigned_power); }
double __ocml_pow_f64(double x, double y) { return power(x, y, unsigned_power); }
double __ocml_pown_f64(double x, int n) { return power<double>(x, n, unsigned_power); }

float __ocml_pown_f32(float x, int n) {
  if (n == 2) return x * x;
  double product = 1;
  double square = x;
  for (unsigned rest = n < 0 ? 0U - n : n; rest != 0; rest >>= 1) {
    if ((rest & 1) != 0) product *= square;
    square *= square;
  }
  return static_cast<float>(n < 0 ? 1 / product : product);
}

_Float16 __ocml_pown_f16(_Float16 x, int n) { return static_cast<_Float16>(__ocml_pown_f32(x, n)); }
}

}  // namespace heddle::devicelib
