// Exponentials, hyperbolic functions and erf.
#include "devicelib/common/exponential.h"

namespace heddle::devicelib {
namespace {

template <class Real>
Real exp_near_zero(Real r) {
  return 1 + (r + exp_tail(r));
}

template <class Real>
Real exp_of_remainder(Real x, Real n) {
  return exp_near_zero((x - n * kLn2High<Real>)-n * kLn2Low<Real>);
}

/// exp(x) times `factor`, a power of two.
template <class Real>
Real exponential(Real x, Real factor = 1) {
  constexpr Real kLimit = sizeof(Real) == 4 ? 105 : 750;
  x = clamp(x, -kLimit, kLimit);
  const WholePart<Real> n(x, static_cast<Real>(kLog2E));
  return n.scale(exp_of_remainder(x, n.value()) * factor);
}

/// exp(x) for |x| < 87, where the result is a normal number.
float modest_exponential(float x) {
  const WholePart<float> n(x, static_cast<float>(kLog2E));
  return n.scale_within_range(exp_of_remainder(x, n.value()));
}

template <class Real>
Real hyperbolic_cosine(Real x) {
  const Real half = exponential(magnitude(x), Real(0.5));
  return half + Real(0.25) / half;
}

// Taylor's series of (sinh(x) - x) / x^3 in z = x^2, for |x| < 1.
float sinh_series(float z) { return polynomial(z, 1.0F / 6, 1.0F / 120, 1.0F / 5040, 1.0F / 362880, 1.0F / 39916800); }

double sinh_series(double z) {
  return polynomial(z, 1.0 / 6, 1.0 / 120, 1.0 / 5040, 1.0 / 362880, 1.0 / 39916800, 1.0 / 6227020800,
                    1.0 / 1307674368000, 1.0 / 355687428096000);
}

template <class Real>
Real hyperbolic_sine(Real x) {
  const Real a = magnitude(x);
  const Real half = exponential(a, Real(0.5));
  const Real small = a + a * (a * a) * sinh_series(a * a);
  const Real large = half - Real(0.25) / half;
  return with_sign_of(a < 1 ? small : large, x);
}

}  // namespace

extern "C" {

float __ocml_exp_f32(float x) { return exponential(x); }
double __ocml_exp_f64(double x) { return exponential(x); }
float __ocml_cosh_f32(float x) { return hyperbolic_cosine(x); }
double __ocml_cosh_f64(double x) { return hyperbolic_cosine(x); }
float __ocml_sinh_f32(float x) { return hyperbolic_sine(x); }
double __ocml_sinh_f64(double x) { return hyperbolic_sine(x); }

float __ocml_exp2_f32(float x) {
  x = clamp(x, -152.0F, 152.0F);
  const WholePart<float> n(x, 1);
  // 2^r for r in [-1/2, 1/2].
  return n.scale(polynomial(x - n.value(), 1.0F, 0.693147182F, 0.240226507F, 0.0555036403F, 0.00961826742F,
                            0.00133889727F, 0.000153731555F));
}

float __ocml_native_exp2_f32(float x) { return __ocml_exp2_f32(x); }

float __ocml_exp10_f32(float x) {
  x = clamp(x, -46.0F, 46.0F);
  const WholePart<float> n(x, 3.32192809F);
  const float r = (x - n.value() * 0x1.344p-2F) - n.value() * 0x1.3509f8p-18F;
  return n.scale(exp_near_zero(r * 2.30258509F));
}

float __ocml_tanh_f32(float x) {
  const float a = clamp(magnitude(x), 0.0F, 10.0F);
  const float z = a * a;
  // tanh(a) for a in [0, 0.625].
  const float small =
      a + a * z * polynomial(z, -0.333332837F, 0.133314833F, -0.0537427738F, 0.0206480697F, -0.00571407657F);
  const float large = 1 - 2 / (modest_exponential(a + a) + 1);
  return with_sign_of(a < 0.625F ? small : large, x);
}

float __ocml_erf_f32(float x) {
  const float a = clamp(magnitude(x), 0.0F, 4.0F);
  // erf(a) for a in [0, 0.92].
  const float small = a + a * polynomial(a * a, 0.128379151F, -0.376125038F, 0.112819083F, -0.0267695598F,
                                         0.00499700895F, -0.000600828149F);
  // -ln(erfc(a)) on [0.92, 4].
  const float decay = a + a * polynomial(a, 0.128652215F, 0.63513571F, 0.106263451F, -0.0237855688F, 0.00365384063F,
                                         -0.000325661706F, 1.1521819e-05F);
  const float large = 1 - modest_exponential(-decay);
  return with_sign_of(a < 0.92F ? small : large, x);
}
}

}  // namespace heddle::devicelib
