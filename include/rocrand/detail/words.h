// How an engine's words become uniform and normal values. The device interface and the library's kernels share this.
//
// A word is an unsigned int, an unsigned long long or a Residue. Each product that meets a sum is an explicit fma, so
// that no device's compiler has a choice of rounding.
#pragma once

#include <rocrand/rocrand_common.h>

namespace rocrand_device {
namespace detail {

// The word of a multiple recursive generator: a number from 1 to its modulus.
template <class Mrg>
struct Residue {
  unsigned value;
};

HEDDLE_HOST_DEVICE unsigned bits_of(unsigned word) { return word; }
HEDDLE_HOST_DEVICE unsigned long long bits_of(unsigned long long word) { return word; }
template <class Mrg>
HEDDLE_HOST_DEVICE unsigned bits_of(Residue<Mrg> word) {
  return static_cast<unsigned>((word.value - 1) * Mrg::kToBits);
}

HEDDLE_HOST_DEVICE unsigned low_half(unsigned long long word) { return static_cast<unsigned>(word); }
HEDDLE_HOST_DEVICE unsigned high_half(unsigned long long word) { return static_cast<unsigned>(word >> 32); }

// Uniform values in (0, 1]. The scales are powers of two, so only the conversion and the sum round.
HEDDLE_HOST_DEVICE float uniform_distribution(unsigned word) {
  return (static_cast<float>(word) + 1) * ROCRAND_2POW32_INV;
}
HEDDLE_HOST_DEVICE float uniform_distribution(unsigned long long word) { return uniform_distribution(high_half(word)); }

HEDDLE_HOST_DEVICE double uniform_from_53_bits(unsigned long long bits) {
  return static_cast<double>(static_cast<long long>(bits + 1)) * ROCRAND_2POW53_INV_DOUBLE;
}
HEDDLE_HOST_DEVICE double uniform_distribution_double(unsigned word) {
  return (word + 1.0) * ROCRAND_2POW32_INV_DOUBLE;
}
HEDDLE_HOST_DEVICE double uniform_distribution_double(unsigned long long word) {
  return uniform_from_53_bits(word >> 11);
}
HEDDLE_HOST_DEVICE double uniform_distribution_double(unsigned low, unsigned high) {
  return uniform_from_53_bits(static_cast<unsigned long long>(high >> 11) << 32 | low);
}

template <class Mrg>
HEDDLE_HOST_DEVICE double uniform_distribution_double(Residue<Mrg> word) {
  return fma(static_cast<double>(word.value), Mrg::kToUnit, 0.0);
}
template <class Mrg>
HEDDLE_HOST_DEVICE float uniform_distribution(Residue<Mrg> word) {
  return static_cast<float>(uniform_distribution_double(word));
}

// Box and Muller's transform of two uniform values into two normal ones.
HEDDLE_HOST_DEVICE float2 normal_pair(float uniform, float radians) {
  const float radius = sqrtf(-2 * logf(uniform));
  float sine, cosine;
  sincosf(radians, &sine, &cosine);
  return make_float2(fmaf(sine, radius, 0), fmaf(cosine, radius, 0));
}

HEDDLE_HOST_DEVICE double2 normal_pair(double uniform, double half_turns) {
  const double radius = sqrt(-2 * log(uniform));
  double sine, cosine;
#ifdef __HIP_DEVICE_COMPILE__
  sincospi(half_turns, &sine, &cosine);
#else
  sincos(half_turns * ROCRAND_PI_DOUBLE, &sine, &cosine);
#endif
  return make_double2(fma(sine, radius, 0.0), fma(cosine, radius, 0.0));
}

HEDDLE_HOST_DEVICE float2 box_muller(unsigned a, unsigned b) {
  return normal_pair(uniform_distribution(a),
                     fmaf(static_cast<float>(b), ROCRAND_2POW32_INV_2PI, ROCRAND_2POW32_INV_2PI));
}
HEDDLE_HOST_DEVICE float2 box_muller(unsigned long long word) { return box_muller(low_half(word), high_half(word)); }
template <class Mrg>
HEDDLE_HOST_DEVICE float2 box_muller(Residue<Mrg> a, Residue<Mrg> b) {
  return normal_pair(uniform_distribution(a), uniform_distribution(b) * ROCRAND_2PI);
}

HEDDLE_HOST_DEVICE double2 box_muller_double(uint4 words) {
  return normal_pair(uniform_from_53_bits(words.x ^ static_cast<unsigned long long>(words.y) << 21),
                     2 * uniform_from_53_bits(words.z ^ static_cast<unsigned long long>(words.w) << 21));
}
HEDDLE_HOST_DEVICE double2 box_muller_double(unsigned long long a, unsigned long long b) {
  return box_muller_double(make_uint4(low_half(a), high_half(a), low_half(b), high_half(b)));
}
// As on ROCm, the uniform values are floats.
template <class Mrg>
HEDDLE_HOST_DEVICE double2 box_muller_double(Residue<Mrg> a, Residue<Mrg> b) {
  return normal_pair(static_cast<double>(uniform_distribution(a)), 2.0 * uniform_distribution(b));
}

// A normal value from a single uniform one, which keeps a quasirandom sequence evenly spread. It uses Winitzki's
// approximation of the inverse error function, as ROCm does, which is good to about three digits.
template <class Real>
HEDDLE_HOST_DEVICE Real normal_quantile(Real uniform) {
  const Real a = static_cast<Real>(0.147), x = 2 * uniform - 1, product = (1 - x) * (1 + x);
  if (product == 0) return 0;
  const Real logarithm = std::log(product);
  const Real t = 2 / (static_cast<Real>(ROCRAND_PI_DOUBLE) * a) + logarithm / 2;
  const Real inverse = std::sqrt(std::sqrt(std::fma(t, t, -1 / a * logarithm)) - t);
  return std::fma(static_cast<Real>(x < 0 ? -ROCRAND_SQRT2 : ROCRAND_SQRT2), inverse, static_cast<Real>(0));
}
template <class Word>
HEDDLE_HOST_DEVICE float normal_distribution(Word word) {
  return normal_quantile(uniform_distribution(word));
}
template <class Word>
HEDDLE_HOST_DEVICE double normal_distribution_double(Word word) {
  return normal_quantile(uniform_distribution_double(word));
}

// On a GPU, expf uses an approximate instruction, so its last bit is not the CPU's. This is 2^n e^r, with Taylor's
// series.
HEDDLE_HOST_DEVICE float exponential(float x) {
  if (!(x > -105 && x < 89)) return expf(x);
  const float n = rintf(x * 1.44269504f), r = fmaf(n, 1.90465430e-9f, fmaf(n, -0.693147182f, x));
  const float high_terms = fmaf(fmaf(fmaf(1 / 5040.0f, r, 1 / 720.0f), r, 1 / 120.0f), r, 1 / 24.0f);
  return ldexpf(fmaf(fmaf(fmaf(fmaf(high_terms, r, 1 / 6.0f), r, 0.5f), r, 1), r, 1), static_cast<int>(n));
}
HEDDLE_HOST_DEVICE double exponential(double x) { return exp(x); }

template <class Real>
HEDDLE_HOST_DEVICE Real log_normal(Real normal, Real mean, Real stddev) {
  return exponential(std::fma(normal, stddev, mean));
}

}  // namespace detail
}  // namespace rocrand_device
