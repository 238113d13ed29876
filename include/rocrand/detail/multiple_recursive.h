// MRG32k3a (L'Ecuyer, "Good parameters and implementations for combined multiple recursive random number generators",
// 1999) and MRG31k3p (L'Ecuyer and Touzin, "Fast combined multiple recursive generators", 2000).
#pragma once

#include <rocrand/detail/engine.h>

namespace rocrand_device {
namespace detail {

// The coefficients of a polynomial of degree two, lowest first, or three consecutive terms of a sequence.
struct Triple {
  unsigned a, b, c;
};

// The sequence s[n] = a1 s[n-1] + a2 s[n-2] + a3 s[n-3], modulo m, which is a little less than 2^bits.
template <unsigned bits, unsigned m, unsigned a1, unsigned a2, int a3>
struct Recurrence {
  using Wide = unsigned long long;

  // Uses 2^bits = 2^bits - m to shorten a number without dividing.
  static HEDDLE_HOST_DEVICE constexpr Wide fold(Wide p) {
    return (p >> bits) * ((1ULL << bits) - m) + (p & ((1ULL << bits) - 1));
  }
  static HEDDLE_HOST_DEVICE constexpr Wide trim(Wide p) { return p >= m ? p - m : p; }
  // For numbers below 2^(2 bits).
  static HEDDLE_HOST_DEVICE constexpr unsigned reduce(Wide p) { return static_cast<unsigned>(trim(fold(fold(p)))); }

  static HEDDLE_HOST_DEVICE constexpr unsigned next(Triple s) {
    return reduce(Wide{a1} * s.c + Wide{a2} * s.b +
                  (a3 < 0 ? static_cast<Wide>(-a3) * (m - s.a) : static_cast<Wide>(a3) * s.a));
  }
  static HEDDLE_HOST_DEVICE constexpr Triple step(Triple s) { return {s.b, s.c, next(s)}; }

  static HEDDLE_HOST_DEVICE constexpr unsigned dot(Triple p, Triple s) {
    return reduce(fold(Wide{p.a} * s.a) + fold(Wide{p.b} * s.b) + fold(Wide{p.c} * s.c));
  }

  // If p is x^n modulo the characteristic polynomial, this gives the terms that come n places after s.
  static HEDDLE_HOST_DEVICE constexpr Triple apply(Triple p, Triple s) {
    const Triple second = step(s);
    return {dot(p, s), dot(p, second), dot(p, step(second))};
  }

  // The coefficients of p, xp, x^2 p and so on follow the recurrence too, which gives the product of p and q.
  static HEDDLE_HOST_DEVICE constexpr Triple times_x(Triple p) {
    return {next({p.c, 0, 0}), reduce(p.a + Wide{a2} * p.c), reduce(p.b + Wide{a1} * p.c)};
  }
  static HEDDLE_HOST_DEVICE constexpr Triple square(Triple p) {
    const Triple once = times_x(p), twice = times_x(once);
    return {dot(p, {p.a, once.a, twice.a}), dot(p, {p.b, once.b, twice.b}), dot(p, {p.c, once.c, twice.c})};
  }

  // x^(2^scale)
  static HEDDLE_HOST_DEVICE constexpr Triple power(unsigned scale) {
    Triple p = {0, 1, 0};
    for (; scale != 0; --scale) p = square(p);
    return p;
  }

  // Skips n * 2^scale terms.
  template <unsigned scale>
  static HEDDLE_HOST_DEVICE Triple jump(Triple s, Wide n) {
    constexpr Triple kFirst = power(scale);
    for (Triple p = {kFirst.a, kFirst.b, kFirst.c}; n != 0; n >>= 1, p = square(p)) {
      if (n & 1) s = apply(p, {reduce(s.a), reduce(s.b), reduce(s.c)});
    }
    return s;
  }
};

struct Mrg32k3aParameters {
  using First = Recurrence<32, ROCRAND_MRG32K3A_M1, 0, 1403580, -810728>;
  using Second = Recurrence<32, ROCRAND_MRG32K3A_M2, 527612, 0, -1370589>;
  static constexpr unsigned kModulus = ROCRAND_MRG32K3A_M1, kSubsequenceScale = 76, kSequenceScale = 127;
  static constexpr double kToUnit = ROCRAND_MRG32K3A_NORM_DOUBLE, kToBits = ROCRAND_MRG32K3A_UINT_NORM;

  // ROCm's first terms are roughly factor * seed modulo m, but its products overflow, and the first one's reduction
  // stops early. The sequences depend on both.
  template <class Reduce>
  static HEDDLE_HOST_DEVICE unsigned product(unsigned factor, unsigned long long seed, Reduce reduce) {
    return static_cast<unsigned>(
        reduce(reduce((factor >> 17) * seed) * (1ULL << 17) + reduce((factor & 0x1ffff) * seed)));
  }
  static HEDDLE_HOST_DEVICE unsigned first_term(unsigned factor, unsigned long long seed) {
    return product(factor, seed, [](unsigned long long p) { return First::trim(First::fold(p)); });
  }
  static HEDDLE_HOST_DEVICE unsigned second_term(unsigned factor, unsigned long long seed) {
    return product(factor, seed, [](unsigned long long p) { return Second::reduce(p); });
  }
};

struct Mrg31k3pParameters {
  using First = Recurrence<31, ROCRAND_MRG31K3P_M1, 0, 1 << 22, 129>;
  using Second = Recurrence<31, ROCRAND_MRG31K3P_M2, 1 << 15, 0, (1 << 15) + 1>;
  static constexpr unsigned kModulus = ROCRAND_MRG31K3P_M1, kSubsequenceScale = 72, kSequenceScale = 134;
  static constexpr double kToUnit = ROCRAND_MRG31K3P_NORM_DOUBLE, kToBits = ROCRAND_MRG31K3P_UINT32_NORM;

  static HEDDLE_HOST_DEVICE unsigned first_term(unsigned factor, unsigned long long seed) {
    return low_half(factor * seed % ROCRAND_MRG31K3P_M1);
  }
  static HEDDLE_HOST_DEVICE unsigned second_term(unsigned factor, unsigned long long seed) {
    return low_half(factor * seed % ROCRAND_MRG31K3P_M2);
  }
};

// The difference of two recurrences.
template <class Parameters>
struct Mrg : CoreTraits<Family::kPaired, Residue<Parameters>> {
  Triple first, second;

  static HEDDLE_HOST_DEVICE unsigned value_of(Residue<Parameters> word) { return word.value; }

  HEDDLE_HOST_DEVICE void start(unsigned long long seed, unsigned long long subsequence, unsigned long long offset) {
    if (seed == 0) seed = ROCRAND_MRG32K3A_DEFAULT_SEED;
    const unsigned low = low_half(seed) ^ 0x55555555U, high = high_half(seed) ^ 0xaaaaaaaaU;
    first = {Parameters::first_term(low, seed), Parameters::first_term(high, seed), Parameters::first_term(low, seed)};
    second = {Parameters::second_term(high, seed), Parameters::second_term(low, seed),
              Parameters::second_term(high, seed)};
    discard_subsequence(subsequence);
    discard(offset);
  }

  HEDDLE_HOST_DEVICE Residue<Parameters> draw() {
    first = Parameters::First::step(first);
    second = Parameters::Second::step(second);
    return {first.c - second.c + (first.c <= second.c ? +Parameters::kModulus : 0)};
  }

  HEDDLE_HOST_DEVICE void discard(unsigned long long n) { jump<0>(n); }
  HEDDLE_HOST_DEVICE void discard_subsequence(unsigned long long n) { jump<Parameters::kSubsequenceScale>(n); }
  HEDDLE_HOST_DEVICE void discard_sequence(unsigned long long n) { jump<Parameters::kSequenceScale>(n); }

 private:
  template <unsigned scale>
  HEDDLE_HOST_DEVICE void jump(unsigned long long n) {
    first = Parameters::First::template jump<scale>(first, n);
    second = Parameters::Second::template jump<scale>(second, n);
  }
};

}  // namespace detail
}  // namespace rocrand_device
