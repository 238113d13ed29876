// Logarithms.
#include "devicelib/common/logarithm.h"

namespace heddle::devicelib {
namespace {

/// log(1 + f) - f, where f is the `fraction` of a Parts.
float log_tail(float f) {
  return f * f *
         polynomial(f, -0.5F, 0.333333313F, -0.25000307F, 0.199978709F, -0.166325942F, 0.142893165F, -0.131909475F,
                    0.121995635F, -0.0684251413F);
}

}  // namespace

extern "C" {

float __ocml_log_f32(float x) {
  const auto [f, e] = split(x);
  return e * kLn2High<float> + (f + (e * kLn2Low<float> + log_tail(f)));
}

// In log2 and log10, the constant that multiplies f is split into a power of two and a rest, so that the largest term
// is exact.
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
  const double tail = (e * kLn2Low<double> + s * (half_square + series)) - half_square;
  return e * kLn2High<double> + (f + tail);
}
}

}  // namespace heddle::devicelib
