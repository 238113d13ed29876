// Distributions of whole numbers: those that a table describes, and Poisson's.
#pragma once

#include <rocrand/detail/words.h>
#include <rocrand/rocrand_discrete_types.h>

namespace rocrand_device {
namespace detail {

// A uniform value in [0, 1). The limit keeps the largest 64-bit words from rounding up to 1.
HEDDLE_HOST_DEVICE double fraction_of(unsigned bits) { return bits * ROCRAND_2POW32_INV_DOUBLE; }
HEDDLE_HOST_DEVICE double fraction_of(unsigned long long bits) {
  return fmin(static_cast<double>(bits) * ROCRAND_2POW64_INV_DOUBLE, 1 - ROCRAND_2POW53_INV_DOUBLE);
}

template <class Word>
HEDDLE_HOST_DEVICE unsigned discrete_alias(Word word, const rocrand_discrete_distribution_st& table) {
  const double place = fma(fraction_of(bits_of(word)), static_cast<double>(table.size), 0.0);
  const auto slot = static_cast<unsigned>(place);
  return table.offset + (place - slot < table.probability[slot] ? slot : table.alias[slot]);
}

// Slower than the alias method, but a larger word never gives a smaller outcome.
template <class Word>
HEDDLE_HOST_DEVICE unsigned discrete_cdf(Word word, const rocrand_discrete_distribution_st& table) {
  const double fraction = fraction_of(bits_of(word));
  unsigned first = 0;
  for (unsigned last = table.size - 1; first < last;) {
    const unsigned middle = first + (last - first) / 2;
    if (table.cdf[middle] < fraction) {
      first = middle + 1;
    } else {
      last = middle;
    }
  }
  return table.offset + first;
}

// Above this mean, Poisson's distribution is taken to be normal.
constexpr double kNormalPoissonMean = 4000;

HEDDLE_HOST_DEVICE unsigned poisson_from_normal(double normal, double lambda) {
  return static_cast<unsigned>(fmin(round(fma(sqrt(lambda), normal, lambda)), 4294967295.0));
}

// Knuth's method: how many uniform values can be multiplied before the product falls to e^-lambda.
template <class Uniform>
HEDDLE_HOST_DEVICE unsigned poisson_by_products(Uniform uniform, double lambda) {
  const double limit = exp(-lambda);
  unsigned count = 0;
  for (double product = uniform(); product > limit; product *= uniform()) ++count;
  return count;
}

// Stirling's series for log(n!). Its error is far too small to matter at the values that a mean of 64 or more gives.
HEDDLE_HOST_DEVICE double log_factorial(double n) {
  const double x = n + 1, inverse = 1 / x, square = inverse * inverse;
  const double series = fma(fma(square, 1 / 1260.0, -1 / 360.0), square, 1 / 12.0);
  return fma(series, inverse, fma(x - 0.5, log(x), 0.9189385332046727 - x));
}

// Atkinson's method PA ("The computer generation of Poisson random variables", 1979), which proposes values from a
// logistic distribution and rejects some.
template <class Uniform>
HEDDLE_HOST_DEVICE unsigned poisson_by_rejection(Uniform uniform, double lambda) {
  const double beta = ROCRAND_PI_DOUBLE / sqrt(3 * lambda), log_lambda = log(lambda);
  const double constant = log((0.767 - 3.36 / lambda) / beta) - lambda;
  for (;;) {
    const double u = uniform(), odds = (1 - u) / u;
    const double n = floor(lambda - log(odds) / beta + 0.5);
    if (n < 0) continue;
    const double proposed = log(uniform() * odds / ((1 + odds) * (1 + odds)));
    // A draw of exactly 1 proposes infinity, and the comparison with NaN then rejects it.
    if (proposed <= fma(n, log_lambda, constant) - log_factorial(n)) return static_cast<unsigned>(n);
  }
}

// Adds up the probabilities until they reach one uniform value. e^-lambda may underflow, so it is applied in factors of
// at most e^-500.
HEDDLE_HOST_DEVICE unsigned poisson_by_inversion(double uniform, double lambda) {
  uniform -= ROCRAND_2POW32_INV_DOUBLE / 2;
  unsigned count = 0;
  double term = 1, sum = 1;
  for (double rest = lambda; rest > 0; rest -= 500) {
    const double factor = exp(-fmin(rest, 500.0));
    term *= factor;
    sum = fma(sum, factor, 0.0);
    while (uniform > sum) {
      term = fma(term, lambda / ++count, 0.0);
      sum += term;
    }
  }
  return count;
}

}  // namespace detail
}  // namespace rocrand_device
