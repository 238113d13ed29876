// Arithmetic that rounds in a chosen direction. Each operation rounds to nearest, finds the sign of the rounding error
// exactly, and steps to the adjacent number if need be. Rounding twice in one direction is harmless, so the float forms
// go through double.
#include "devicelib/common/ocml.h"
#include "devicelib/common/real.h"

namespace heddle::devicelib {
namespace {

using __heddle::Rounding;

/// `error` has the sign of the exact result minus `nearest`, and is NaN if an operand was not finite.
double redirect(double nearest, double error, Rounding rounding) {
  return __heddle::redirect(nearest, error > 0, error < 0, rounding);
}

/// A number as fraction * 2^exponent. Rounding errors are computed on the fractions, where they cannot underflow.
struct Scaled {
  explicit Scaled(double x) { fraction = __ocml_frexp_f64(x, &exponent); }
  double fraction;
  int exponent = 0;
};

double add(double x, double y, Rounding rounding) {
  const double sum = x + y;
  if (sum == 0) return rounding == Rounding::down ? -(-x - y) : sum;
  const double error = magnitude(x) >= magnitude(y) ? y - (sum - x) : x - (sum - y);
  return redirect(sum, error, rounding);
}

double sub(double x, double y, Rounding rounding) { return add(x, -y, rounding); }

double mul(double x, double y, Rounding rounding) {
  const Scaled a(x);
  const Scaled b(y);
  const double scaled = __ocml_ldexp_f64(x * y, -a.exponent - b.exponent);
  return redirect(x * y, __builtin_fma(a.fraction, b.fraction, -scaled), rounding);
}

double div(double x, double y, Rounding rounding) {
  const Scaled a(x);
  const Scaled b(y);
  const double scaled = __ocml_ldexp_f64(x / y, b.exponent - a.exponent);
  return redirect(x / y, __builtin_fma(-scaled, b.fraction, a.fraction) * b.fraction, rounding);
}

double sqrt(double x, Rounding rounding) {
  const double root = __builtin_sqrt(x);
  const Scaled r(root);
  return redirect(root, __builtin_fma(-r.fraction, r.fraction, __ocml_ldexp_f64(x, -2 * r.exponent)), rounding);
}

/// Returns a number with the sign of the exact sum a.high + a.low + b.high + b.low.
double sign_of_sum(Sum a, Sum b) {
  const Sum lows = exact_sum(a.low, b.low);
  const Sum upper = exact_sum(a.high, lows.high);
  const Sum middle = exact_sum(upper.low, b.high);
  const Sum top = exact_sum(upper.high, middle.high);
  // The bits of these four terms do not overlap, so the largest one that is not 0 decides the sign.
  return top.high != 0 ? top.high : top.low != 0 ? top.low : middle.low != 0 ? middle.low : lows.low;
}

double fma(double x, double y, double z, Rounding rounding) {
  const double nearest = __builtin_fma(x, y, z);
  if (x == 0 || y == 0) return add(x * y, z, rounding);
  if (!is_finite(x) || !is_finite(y) || !is_finite(z)) return nearest;
  if (!is_finite(nearest)) return redirect(nearest, -nearest, rounding);

  const Scaled a(x);
  const Scaled b(y);
  const Scaled c(z);
  const int exponent = a.exponent + b.exponent;
  // If one term is this many binary orders smaller than the other, only its sign matters.
  constexpr int kNegligible = 200;
  if (z != 0 && c.exponent - exponent > kNegligible) return redirect(nearest, a.fraction * b.fraction, rounding);
  const double addend = __ocml_ldexp_f64(c.fraction, clamp(c.exponent - exponent, -kNegligible, kNegligible));
  const double error =
      sign_of_sum(exact_product(a.fraction, b.fraction), exact_sum(addend, -__ocml_ldexp_f64(nearest, -exponent)));
  if (nearest == 0 && error == 0 && rounding == Rounding::down) return -0.0;
  return redirect(nearest, error, rounding);
}

}  // namespace

#define PARAMETERS_1(T) T x
#define PARAMETERS_2(T) T x, T y
#define PARAMETERS_3(T) T x, T y, T z

#define DIRECTED(name, mode, rounding, Parameters, ...)                                           \
  double __ocml_##name##_##mode##_f64(Parameters(double)) { return name(__VA_ARGS__, rounding); } \
  float __ocml_##name##_##mode##_f32(Parameters(float)) {                                         \
    return __heddle::narrow<float>(name(__VA_ARGS__, rounding), rounding);                        \
  }

#define OPERATION(name, nearest, Parameters, ...)                        \
  float __ocml_##name##_rte_f32(Parameters(float)) { return nearest; }   \
  double __ocml_##name##_rte_f64(Parameters(double)) { return nearest; } \
  DIRECTED(name, rtz, Rounding::toward_zero, Parameters, __VA_ARGS__)    \
  DIRECTED(name, rtn, Rounding::down, Parameters, __VA_ARGS__)           \
  DIRECTED(name, rtp, Rounding::up, Parameters, __VA_ARGS__)

extern "C" {
OPERATION(add, x + y, PARAMETERS_2, x, y)
OPERATION(sub, x - y, PARAMETERS_2, x, y)
OPERATION(mul, (x * y), PARAMETERS_2, x, y)
OPERATION(div, x / y, PARAMETERS_2, x, y)
OPERATION(sqrt, __builtin_elementwise_sqrt(x), PARAMETERS_1, x)
OPERATION(fma, __builtin_elementwise_fma(x, y, z), PARAMETERS_3, x, y, z)
}

}  // namespace heddle::devicelib
