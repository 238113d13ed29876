// Exponentials, and the hot functions that are one step from them.
#include "devicelib/common/real.h"

namespace heddle::devicelib {
namespace {

/// A number rounded to a whole n, kept in a form from which powers of two come by shifting.
template <class Real>
class WholePart {
 public:
  WholePart(Real x, Real factor) : shifted_(x * factor + kShift) {}

  Real value() const { return shifted_ - kShift; }

  /// x * 2^n, in two halves so that the result may overflow or be subnormal.
  Real scale(Real x) const {
    const Bits<Real> half = bits_of(shifted_) >> 1;
    return x * from_biased_exponent<Real>(half) * from_biased_exponent<Real>(bits_of(shifted_) - half);
  }

  /// The same, where 2^n is a normal number.
  Real scale_within_range(Real x) const { return x * from_biased_exponent<Real>(bits_of(shifted_) - kBias); }

 private:
  static constexpr int kBias = Format<Real>::kBias;
  static constexpr Real kShift = kRounder<Real> + 2 * kBias;
  Real shifted_;
};

constexpr double kLog2E = 1.4426950408889634;

// Both for |r| <= ln(2) / 2.
float exp_near_zero(float r) {
  return 1 + (r + r * r * polynomial(r, 0.49999994F, 0.166665211F, 0.0416681655F, 0.00836866628F, 0.00138311647F));
}

double exp_near_zero(double r) {
  return 1 + (r + r * r *
                      polynomial(r, 0.5000000000000011, 0.16666666666666471, 0.04166666666652989, 0.008333333333473051,
                                 0.0013888888943352758, 0.00019841269532690204, 2.4801493514733835e-05,
                                 2.7557574048835646e-06, 2.7630087100789667e-07, 2.5001749040924464e-08));
}

// The leading part of each split constant is short enough for its product with n to be exact.
float minus_ln2s(float x, float n) { return (x - n * 0x1.62e4p-1F) - n * 0x1.7f7d1cp-20F; }
double minus_ln2s(double x, double n) { return (x - n * 0x1.62e42fefa4p-1) + n * 0x1.8432a1b0e2634p-43; }

template <class Real>
Real exponential(Real x, Real limit) {
  x = clamp(x, -limit, limit);
  const WholePart<Real> n(x, static_cast<Real>(kLog2E));
  return n.scale(exp_near_zero(minus_ln2s(x, n.value())));
}

/// For |x| < 87.
float modest_exponential(float x) {
  const WholePart<float> n(x, static_cast<float>(kLog2E));
  return n.scale_within_range(exp_near_zero(minus_ln2s(x, n.value())));
}

}  // namespace

extern "C" {

float __ocml_exp_f32(float x) { return exponential(x, 105.0F); }
double __ocml_exp_f64(double x) { return exponential(x, 750.0); }

float __ocml_exp2_f32(float x) {
  x = clamp(x, -152.0F, 152.0F);
  const WholePart<float> n(x, 1);
  // On [-1/2, 1/2].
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
  // On [0, 0.625].
  const float small =
      a + a * z * polynomial(z, -0.333332837F, 0.133314833F, -0.0537427738F, 0.0206480697F, -0.00571407657F);
  const float large = 1 - 2 / (modest_exponential(a + a) + 1);
  return with_sign_of(a < 0.625F ? small : large, x);
}

float __ocml_erf_f32(float x) {
  const float a = clamp(magnitude(x), 0.0F, 4.0F);
  // On [0, 0.92].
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
