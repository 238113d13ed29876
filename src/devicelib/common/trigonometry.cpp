// Sine, cosine and tangent.
#include "devicelib/common/real.h"

namespace heddle::devicelib {
namespace {

/// x = quadrant * pi/2 + angle + correction, modulo 2 pi, where |angle| is about pi/4 at most.
template <class Real>
struct Reduced {
  Real angle;
  Real correction;
  Bits<Real> quadrant;
};

/// The binary digits of 2/pi, after a word of zeros.
constexpr uint64_t kTwoOverPi[] = {0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041,
                                   0xfe5163abdebbc561, 0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e,
                                   0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b,
                                   0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
                                   0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab};

uint64_t digits_at(unsigned position) {
  return __builtin_elementwise_fshl(kTwoOverPi[position / 64], kTwoOverPi[position / 64 + 1], uint64_t{position});
}

uint64_t multiply_high(uint64_t a, uint64_t b) { return static_cast<unsigned __int128>(a) * b >> 64; }

/// Payne-Hanek reduction, for x >= 1. It uses 192 bits of 2/pi, since the bits before those would only add whole turns.
Reduced<double> reduce_large(double x) {
  const uint64_t significand = (bits_of(x) & ((1ULL << 52) - 1)) | 1ULL << 52;
  const unsigned position = static_cast<unsigned>(bits_of(x) >> 52) - 1013;
  const uint64_t middle_digits = digits_at(position + 64);
  const uint64_t partial = significand * middle_digits;
  const uint64_t low = partial + multiply_high(significand, digits_at(position + 128));
  const uint64_t high =
      significand * digits_at(position) + multiply_high(significand, middle_digits) + (low < partial ? 1 : 0);
  // high:low is x * 2/pi with 2 integer bits. The fraction, read as signed, is the distance from the nearest quadrant.
  const double first = static_cast<double>(static_cast<int64_t>(high << 2) >> 11) * 0x1p-53;
  const double second = static_cast<double>(static_cast<int64_t>((high & 0x1ff) << 44 | low >> 20)) * 0x1p-106;
  const double third = static_cast<double>(static_cast<int32_t>(low & 0xfffff)) * 0x1p-126;
  const Sum turns = exact_sum(first, second);
  const Sum angle = exact_product(turns.high, kPi / 2);
  const double correction = angle.low + turns.high * 0x1.1a62633145c07p-54 + (turns.low + third) * (kPi / 2);
  return {is_finite(x) ? angle.high : kNan, correction, (high + (1ULL << 61)) >> 62};
}

// Cody-Waite reduction, for x >= 0: pi/2 is split into parts whose products with n are exact.
Reduced<float> reduce_small(float x) {
  const float shifted = x * static_cast<float>(2 / kPi) + kRounder<float>;
  const float n = shifted - kRounder<float>;
  const float exact = (x - n * 0x1.92p0F) - n * 0x1.fb4p-12F;
  const float rounded = exact - n * 0x1.444p-24F;
  const float lost = (exact - rounded) - n * 0x1.444p-24F;
  return {rounded, lost - n * 0x1.68c234p-39F, bits_of(shifted)};
}

Reduced<double> reduce_small(double x) {
  const double shifted = x * (2 / kPi) + kRounder<double>;
  const double n = shifted - kRounder<double>;
  const double exact = x - n * 0x1.921fb544p0;
  const double first = exact - n * 0x1.0b4611a6p-34;
  const double second = first - n * 0x1.3198a2ep-69;
  const double lost = ((exact - first) - n * 0x1.0b4611a6p-34) + ((first - second) - n * 0x1.3198a2ep-69);
  return {second, lost - n * 0x1.b839a252049c1p-104, bits_of(shifted)};
}

template <class Real>
Reduced<Real> reduce(Real x) {
  Reduced<Real> reduced = reduce_small(x);
  if (x > (sizeof(Real) == 4 ? Real(12000) : Real(1500000))) [[unlikely]] {
    const Reduced<double> precise = reduce_large(x);
    const auto angle = static_cast<Real>(precise.angle);
    reduced = {angle, static_cast<Real>((precise.angle - angle) + precise.correction),
               static_cast<Bits<Real>>(precise.quadrant)};
  }
  return reduced;
}

// (sin(r) - r) / r^3 and (cos(r) - 1 + r^2 / 2) / r^4 in z = r^2, for |r| <= pi/4.
float sine_series(float z) { return polynomial(z, -0.166666552F, 0.00833218731F, -0.000195178072F); }
float cosine_series(float z) { return polynomial(z, 0.0416666456F, -0.00138873071F, 2.44318762e-05F); }

double sine_series(double z) {
  return polynomial(z, -0.1666666666666663, 0.008333333333321796, -0.00019841269829291887, 2.7557313506296086e-06,
                    -2.5050728103179565e-08, 1.58950054320068e-10);
}

double cosine_series(double z) {
  return polynomial(z, 0.04166666666666659, -0.0013888888888872186, 2.4801587288295556e-05, -2.755731401524376e-07,
                    2.087567811363213e-09, -1.135733894531569e-11);
}

/// The sine of the reduced number plus `quarters` times pi/2.
template <class Real>
Real sine_of(const Reduced<Real>& reduced, unsigned quarters) {
  const Real r = reduced.angle;
  const Real z = r * r;
  const Real sine = r + (r * z * sine_series(z) + reduced.correction);
  const Real cosine = 1 + (z * (z * cosine_series(z) - Real(0.5)) - r * reduced.correction);
  const Bits<Real> quadrant = reduced.quadrant + quarters;
  const Bits<Real> sign = (quadrant & 2) << (8 * sizeof(Real) - 2);
  return from_bits<Real>(bits_of((quadrant & 1) != 0 ? cosine : sine) ^ sign);
}

/// Extends a result for |x| to x, as an odd function.
template <class Real>
Real odd(Real result, Real x) {
  return from_bits<Real>(bits_of(result) ^ (bits_of(x) & bits_of(Real(-0.0))));
}

template <class Real>
Real sine_and_cosine(Real x, Real* cosine) {
  const Reduced<Real> reduced = reduce(magnitude(x));
  *cosine = sine_of(reduced, 1);
  return odd(sine_of(reduced, 0), x);
}

/// sin(x - n pi), negated if the low bit of `shifted_turns` is set. Its absolute error is small, and grows with x as a
/// GPU's does.
float quick_sine(float x, float n, float shifted_turns) {
  const float r = clamp((x - n * 3.140625F) - n * 9.67653590e-4F, -1.6F, 1.6F);
  const float z = r * r;
  // sin(r) for r in [-pi/2, pi/2].
  const float sine = r + r * z * polynomial(z, -0.166666612F, 0.0083331028F, -0.000198119946F, 2.61059699e-06F);
  return from_bits<float>(bits_of(sine) ^ bits_of(shifted_turns) << 31);
}

}  // namespace

extern "C" {

float __ocml_sin_f32(float x) { return odd(sine_of(reduce(magnitude(x)), 0), x); }
double __ocml_sin_f64(double x) { return odd(sine_of(reduce(magnitude(x)), 0), x); }
float __ocml_cos_f32(float x) { return sine_of(reduce(magnitude(x)), 1); }
double __ocml_cos_f64(double x) { return sine_of(reduce(magnitude(x)), 1); }
float __ocml_sincos_f32(float x, float* cosine) { return sine_and_cosine(x, cosine); }
double __ocml_sincos_f64(double x, double* cosine) { return sine_and_cosine(x, cosine); }

float __ocml_tan_f32(float x) {
  float cosine = 0;
  const float sine = sine_and_cosine(x, &cosine);
  return sine / cosine;
}

float __ocml_native_sin_f32(float x) {
  const float shifted = x * static_cast<float>(1 / kPi) + kRounder<float>;
  return quick_sine(x, shifted - kRounder<float>, shifted);
}

float __ocml_native_cos_f32(float x) {
  const float shifted = (x * static_cast<float>(1 / kPi) + 0.5F) + kRounder<float>;
  return quick_sine(x, (shifted - kRounder<float>)-0.5F, shifted);
}
}

}  // namespace heddle::devicelib
