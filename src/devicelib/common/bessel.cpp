// Bessel functions of orders 0 and 1. Near their zeros, J and Y have a small absolute error rather than a relative one.
#include "devicelib/common/ocml.h"
#include "devicelib/common/real.h"

namespace heddle::devicelib {
namespace {

/// From here on, kAsymptoticTerms of the asymptotic series reach full precision.
constexpr double kAsymptoticFrom = 25;
constexpr int kAsymptoticTerms = 20;
constexpr double kEulerGamma = 0.5772156649015329;

struct Kinds {
  double j;
  double y;
};

/// The ratio of term k of Hankel's asymptotic series to term k - 1.
double hankel_ratio(int order, int k, double x) { return (4 * order - (2 * k - 1) * (2 * k - 1)) / (8.0 * k) / x; }

Kinds far_from_origin(int order, double x) {
  double p = 1;
  double q = 0;
  for (int k = kAsymptoticTerms; k > 0; --k) {  // Horner's rule for p + iq, each step a factor of i.
    const double ratio = hankel_ratio(order, k, x);
    const double next_p = 1 - ratio * q;
    q = ratio * p;
    p = next_p;
  }
  double cosine = 0;
  const double sine = __ocml_sincos_f64(x, &cosine);
  // sqrt(2) times the cosine and sine of x - (2 order + 1) pi/4.
  const double c = order == 0 ? cosine + sine : sine - cosine;
  const double s = order == 0 ? sine - cosine : -sine - cosine;
  const double amplitude = 0.5641895835477563 / __builtin_sqrt(x);
  return {amplitude * (p * c - q * s), amplitude * (p * s + q * c)};
}

/// Miller's downward recurrence gives every J up to a common factor, and Neumann's series gives Y from them.
Kinds near_origin(int order, double x) {
  double even = 1;  // J(2k)
  double odd = 0;   // J(2k + 1)
  double total = 0;
  double neumann = 0;
  for (int k = x < 1e-9 ? 0 : static_cast<int>(0.8 * x) + 12; k > 0; --k) {
    const double term = order == 0 ? 2 * even / k : odd * (2 * k + 1) / (k * (k + 1));
    neumann += k % 2 == 0 ? term : -term;
    total += 2 * even;
    odd = 4 * k * even / x - odd;
    even = (4 * k - 2) * odd / x - even;
  }
  total += even;
  const double j0 = even / total;
  const double j1 = x < 1e-9 ? x / 2 : odd / total;
  const double logarithm = __ocml_log_f64(x) + (kEulerGamma - 0.6931471805599453);
  if (order == 0) return {j0, 2 / kPi * (logarithm * j0 - neumann / total)};
  return {j1, x == 0 ? -kInfinity : 2 / kPi * ((logarithm - 1) * j1 - neumann / total) - 2 / kPi * j0 / x};
}

/// The Bessel functions J and Y, for x >= 0.
Kinds oscillating(int order, double x) {
  if (x == kInfinity) return {0, 0};
  return x < kAsymptoticFrom ? near_origin(order, x) : far_from_origin(order, x);
}

double second_kind(int order, double x) { return x < 0 ? kNan : oscillating(order, magnitude(x)).y; }

/// The modified Bessel function I, for x >= 0.
double modified(int order, double x) {
  double sum = 1;
  if (x < kAsymptoticFrom) {
    const Sum square = exact_product(x / 2, x / 2);
    for (int k = static_cast<int>(1.2 * x) + 12; k > 0; --k) {
      sum = 1 + __builtin_fma(sum, square.high, sum * square.low) / (k * (k + order));
    }
    return order == 0 ? sum : sum * x / 2;
  }
  if (x > 800) return kInfinity;
  for (int k = kAsymptoticTerms; k > 0; --k) sum = 1 - hankel_ratio(order, k, x) * sum;
  const double root = __ocml_exp_f64(x / 2);  // exp(x) overflows before the result does.
  return root * (sum / __builtin_sqrt(2 * kPi * x)) * root;
}

}  // namespace

extern "C" {

double __ocml_j0_f64(double x) { return oscillating(0, magnitude(x)).j; }
double __ocml_j1_f64(double x) { return with_sign_of(1.0, x) * oscillating(1, magnitude(x)).j; }
double __ocml_y0_f64(double x) { return second_kind(0, x); }
double __ocml_y1_f64(double x) { return second_kind(1, x); }
double __ocml_i0_f64(double x) { return modified(0, magnitude(x)); }
double __ocml_i1_f64(double x) { return with_sign_of(modified(1, magnitude(x)), x); }

HEDDLE_FLOAT_THROUGH_DOUBLE(j0)
HEDDLE_FLOAT_THROUGH_DOUBLE(j1)
HEDDLE_FLOAT_THROUGH_DOUBLE(y0)
HEDDLE_FLOAT_THROUGH_DOUBLE(y1)
HEDDLE_FLOAT_THROUGH_DOUBLE(i0)
HEDDLE_FLOAT_THROUGH_DOUBLE(i1)
}

}  // namespace heddle::devicelib
