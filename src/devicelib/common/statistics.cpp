// The relatives of the error function, and the gamma function.
#include "devicelib/common/ocml.h"
#include "devicelib/common/real.h"

namespace heddle::devicelib {
namespace {

constexpr double kSqrt2 = 1.4142135623730951;
constexpr double kHalfSqrtPi = 0.886226925452758;

/// exp(x^2) erfc(x), for x >= 0.
double scaled_erfc(double x) {
  if (x > 1e9) return 0.5641895835477563 / x;
  // The polynomial fits (1 + 2x) times the result, for t in [-1, 1].
  const double t = (x - 4) / (x + 4);
  return polynomial(t, 1.2329951186255526, -0.13962111684056255, 0.015379652102607274, 0.06809705425469492,
                    -0.10103906603573949, 0.0937328349983664, -0.0663303658222074, 0.03716751553577561,
                    -0.016197733967019932, 0.005031970004079061, -0.0007577737703948752, -0.00019925688286230332,
                    0.00015062326862090315, -2.439844082085205e-05, -1.122539719151404e-05, 5.707791969559489e-06,
                    2.983377432797288e-07, -8.224088420213063e-07, 7.093402782053516e-08, 1.072478692340263e-07,
                    -1.6288532251114346e-08, -1.2703810508394204e-08, 1.560289964204432e-09, 9.918997245082688e-10) /
         (1 + 2 * x);
}

/// exp(factor * x^2), where `factor` is plus or minus a power of two. It keeps the square exact, since rounding it
/// would cost many digits.
double exp_of_square(double x, double factor) {
  x = clamp(x, -50.0, 50.0);
  const Sum square = exact_product(x, x);
  const double rough = __ocml_exp_f64(factor * square.high);
  return is_finite(rough) ? rough + rough * (factor * square.low) : rough;
}

/// erfinv(x) for |x| <= 1/2, by Newton's method from the first terms of its series.
double central_inverse(double x) {
  const double w = x * kHalfSqrtPi;
  double y = w * polynomial(w * w, 1.0, 1.0 / 3, 7.0 / 30, 127.0 / 630);
  for (int step = 0; step < 3; ++step) y -= (__ocml_erf_f64(y) - x) * kHalfSqrtPi * __ocml_exp_f64(y * y);
  return y;
}

/// Solves erfc(y) = q for q <= 1/2, by Newton's method on the logarithms of both sides.
double tail_inverse(double q) {
  const double target = __ocml_log_f64(q);
  double y = __builtin_sqrt(-target);
  for (int step = 0; step < 5; ++step) {
    const double scaled = scaled_erfc(y);
    y += (__ocml_log_f64(scaled) - __builtin_fma(y, y, target)) * kHalfSqrtPi * scaled;
  }
  return q == 0 ? kInfinity : y;
}

/// Solves erf(y) = x. `complement` is 1 - |x|, which the caller computes without cancellation.
double inverse(double x, double complement) {
  return with_sign_of(complement >= 0.5 ? central_inverse(x) : tail_inverse(complement), x);
}

}  // namespace

extern "C" {

double __ocml_erfcx_f64(double x) {
  const double scaled = scaled_erfc(magnitude(x));
  return x < 0 ? 2 * exp_of_square(x, 1) - scaled : scaled;
}

float __ocml_erfc_f32(float x) {
  const double a = magnitude(x);
  const double tail = scaled_erfc(a) * __ocml_exp_f64(-a * a);
  return static_cast<float>(x < 0 ? 2 - tail : tail);
}

double __ocml_ncdf_f64(double x) {
  const double tail = 0.5 * scaled_erfc(magnitude(x) / kSqrt2) * exp_of_square(x, -0.5);
  return x < 0 ? tail : 1 - tail;
}

double __ocml_erfinv_f64(double x) { return inverse(x, 1 - magnitude(x)); }
double __ocml_erfcinv_f64(double x) { return inverse(1 - x, x < 1 ? x : 2 - x); }
double __ocml_ncdfinv_f64(double x) { return 0 - kSqrt2 * __ocml_erfcinv_f64(2 * x); }

// Computes gamma(1 + t) for |t| <= 1/2, and reaches x by the recurrence gamma(z + 1) = z gamma(z). The recurrence's
// factors are exact, and their product is kept as a double-double.
double __ocml_tgamma_f64(double x) {
  if (x == 0) return 1 / x;
  if (!(x < 172)) return x * kInfinity;
  const double nearest = __builtin_rint(x);
  if (x < 0 && x == nearest) return kNan;
  if (x < -190) return __ocml_sinpi_f64(x) * 0;

  const double t = x - nearest;
  const int n = static_cast<int>(nearest);
  const double scale = x < -100 ? 0x1p-400 : x > 100 ? 0x1p-8 : 1;
  Sum product = {scale, 0};
  for (int k = n > 0 ? 1 : n; k < (n > 0 ? n : 1); ++k) {
    const Sum next = exact_product(product.high, k + t);
    product = {next.high, next.low + product.low * (k + t)};
  }
  const double factors = product.high + product.low;
  const double reciprocal = polynomial(
      t, 1.0, 0.5772156649015329, -0.6558780715202539, -0.04200263503409622, 0.16653861138229376, -0.04219773455548893,
      -0.009621971527959718, 0.007218943245285736, -0.0011651675904184153, -0.00021524165604304947,
      0.00012805026884921673, -2.013498901821345e-05, -1.2504223214875948e-06, 1.1335947274830863e-06,
      -2.058361425646691e-07, 4.842625350454239e-09, 5.2719694016820405e-09, -1.206501100105205e-12);
  return n > 0 ? factors / reciprocal / scale : scale / (factors * reciprocal);
}

HEDDLE_FLOAT_THROUGH_DOUBLE(erfcx)
HEDDLE_FLOAT_THROUGH_DOUBLE(ncdf)
HEDDLE_FLOAT_THROUGH_DOUBLE(erfinv)
HEDDLE_FLOAT_THROUGH_DOUBLE(erfcinv)
HEDDLE_FLOAT_THROUGH_DOUBLE(ncdfinv)
HEDDLE_FLOAT_THROUGH_DOUBLE(tgamma)
}

}  // namespace heddle::devicelib
