#include "libraries/rand/tables.h"

#include <bit>
#include <bitset>
#include <boost/random/detail/sobol_table.hpp>
#include <cmath>
#include <numeric>
#include <random>

#include "libraries/common/api.h"
#include "libraries/rand/kernels.h"

namespace heddle::libraries::rand {
namespace {

// Boost.Random has the first rows of "new-joe-kuo-6.21201", from Joe and Kuo, "Constructing Sobol sequences with better
// two-dimensional projections" (2008). Its row 0 is the second dimension.
using JoeKuo = boost::random::detail::qrng_tables::sobol;
static_assert(JoeKuo::max_dimension >= kJoeKuoDimensions);

unsigned degree_of(uint32_t polynomial) { return std::bit_width(polynomial) - 1; }

/// x^exponent modulo a polynomial over bits.
uint32_t power_of_x(uint32_t exponent, uint32_t modulus) {
  const auto times_x = [modulus](uint32_t p) { return std::min(p << 1, p << 1 ^ modulus); };
  uint32_t power = 1;
  for (unsigned bit = std::bit_width(exponent); bit-- != 0;) {
    uint32_t square = 0;
    for (unsigned term = degree_of(modulus); term-- != 0;) square = times_x(square) ^ (power >> term & 1) * power;
    power = exponent >> bit & 1 ? times_x(square) : square;
  }
  return power;
}

/// A polynomial is primitive if the powers of x modulo it take as long as they can to repeat.
bool is_primitive(uint32_t polynomial) {
  const uint32_t period = std::bit_floor(polynomial) - 1;
  if (std::popcount(polynomial) % 2 == 0 || power_of_x(period, polynomial) != 1) return false;
  for (uint32_t factor = 3; factor * factor <= period; factor += 2) {
    if (period % factor != 0) continue;
    if (power_of_x(factor, polynomial) == 1 || power_of_x(period / factor, polynomial) == 1) return false;
  }
  return true;
}

constexpr unsigned kTwisterDegree = 19937;

/// The exponents of the lower terms of MT19937's characteristic polynomial. Berlekamp and Massey's algorithm finds it
/// from one bit of each word.
std::vector<unsigned> twister_terms() {
  std::mt19937 twister;  // NOLINT(bugprone-random-generator-seed): any seed gives the same polynomial.
  std::bitset<kTwisterDegree + 1> recent, connection = 1, previous = 1;
  for (unsigned n = 0, length = 0, shift = 1; n < 2 * kTwisterDegree; ++n, ++shift) {
    (recent <<= 1)[0] = twister() & 1;
    if ((recent & connection).count() % 2 == 0) continue;
    const auto corrected = connection ^ previous << shift;
    if (2 * length <= n) previous = connection, length = n + 1 - length, shift = 0;
    connection = corrected;
  }
  std::vector<unsigned> terms;
  for (unsigned lag = 1; lag <= kTwisterDegree; ++lag) {
    if (connection[lag]) terms.push_back(kTwisterDegree - lag);
  }
  return terms;
}

/// Squares a polynomial modulo the characteristic one. That has only 135 terms, the second far below the first, so a
/// whole word at a time can be reduced.
void square_jump(std::vector<unsigned>& polynomial, std::span<const unsigned> terms) {
  std::vector<uint64_t> square(kJumpWords + 1);
  for (unsigned word = 0; word < kJumpWords; ++word) {
    for (unsigned bit = 0; bit < 32; ++bit) square[word] |= uint64_t(polynomial[word] >> bit & 1) << 2 * bit;
  }
  for (unsigned word = kJumpWords; word-- > kTwisterDegree / 64;) {
    const unsigned lowest = std::max(64 * word, kTwisterDegree);
    const uint64_t excess = square[word] >> lowest % 64;
    square[word] ^= excess << lowest % 64;
    for (const unsigned term : terms) {
      const unsigned place = lowest - kTwisterDegree + term;
      square[place / 64] ^= excess << place % 64;
      square[place / 64 + 1] ^= excess >> 1 >> (63 - place % 64);
    }
  }
  for (unsigned word = 0; word < kJumpWords; ++word) polynomial[word] = square[word / 2] >> word % 2 * 32;
}

}  // namespace

template <class Word>
std::vector<Word> sobol_directions(unsigned dimensions, bool is_scrambled) {
  constexpr unsigned kBits = 8 * sizeof(Word);
  std::vector<Word> table(size_t(dimensions) * kBits);
  for (unsigned bit = 0; bit < kBits; ++bit) table[bit] = Word(1) << (kBits - 1 - bit);
  // Any primitive polynomial and odd first numbers give a Sobol sequence. Joe and Kuo's are chosen to give a better
  // one.
  std::mt19937 arbitrary;  // NOLINT(bugprone-random-generator-seed): the table must be the same each time.
  uint32_t polynomial = 0;
  for (unsigned dimension = 1; dimension < dimensions; ++dimension) {
    const bool is_listed = dimension < kJoeKuoDimensions;
    polynomial = is_listed ? JoeKuo::polynomial(dimension - 1) : polynomial + 2;
    while (!is_listed && !is_primitive(polynomial)) polynomial += 2;
    const unsigned degree = degree_of(polynomial);
    Word* row = &table[size_t(dimension) * kBits];
    for (unsigned bit = 0; bit < degree; ++bit)
      row[bit] = Word(is_listed ? JoeKuo::minit(dimension - 1, bit) : arbitrary() | 1) << (kBits - 1 - bit);
    for (unsigned bit = degree; bit < kBits; ++bit) {
      row[bit] = row[bit - degree] >> degree;
      for (unsigned lag = 1; lag <= degree; ++lag) row[bit] ^= (polynomial >> (degree - lag) & 1) * row[bit - lag];
    }
  }
  // ROCm scrambles a vector by adding the length of its whole table to it.
  for (Word& vector : table) vector += is_scrambled ? kSobolRows * kBits : 0;
  return table;
}

template <class Word>
std::vector<Word> sobol_scrambles() {
  std::mt19937 twister;  // NOLINT(bugprone-random-generator-seed): ROCm's constants come from the default seed.
  std::vector<Word> constants(kSobolRows);
  for (Word& constant : constants) {
    constant = twister();
    if constexpr (sizeof(Word) == 8) constant = constant << 32 | twister();
  }
  return constants;
}

template std::vector<unsigned> sobol_directions(unsigned, bool);
template std::vector<unsigned long long> sobol_directions(unsigned, bool);
template std::vector<unsigned> sobol_scrambles();
template std::vector<unsigned long long> sobol_scrambles();

const std::vector<unsigned>& twister_jumps() {
  static const auto& jumps = *[] {
    const std::vector<unsigned> terms = twister_terms();
    auto* all = new std::vector<unsigned>;
    std::vector<unsigned> polynomial(kJumpWords);
    polynomial[0] = 2;
    for (unsigned scale = 1; scale < 1000 + kTwisterLevels; ++scale) {
      square_jump(polynomial, terms);
      if (scale >= 1000) all->insert(all->end(), polynomial.begin(), polynomial.end());
    }
    return all;
  }();
  return jumps;
}

DiscreteTable::DiscreteTable(std::span<const double> weights, unsigned first_outcome)
    : offset(first_outcome), alias(weights.size()), probability(weights.size(), 1) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  need(total > 0 && std::isfinite(total) && weights.size() - 1 <= UINT32_MAX - offset);
  std::vector<double> shares;
  for (const double weight : weights) {
    need(weight >= 0);
    shares.push_back(weight / total);
  }
  std::partial_sum(shares.begin(), shares.end(), std::back_inserter(cdf));

  // Vose's method: an outcome with more than the average share fills up the slot of one that has less.
  const auto size = double(shares.size());
  const double average = 1 / size;
  std::vector<unsigned> poor, rich;
  const auto classify = [&](unsigned outcome) { (shares[outcome] < average ? poor : rich).push_back(outcome); };
  for (unsigned outcome = 0; outcome < shares.size(); ++outcome) classify(outcome);
  while (!poor.empty() && !rich.empty()) {
    const unsigned taker = poor.back(), giver = rich.back();
    poor.pop_back(), rich.pop_back();
    probability[taker] = shares[taker] * size;
    alias[taker] = giver;
    shares[giver] = shares[giver] + shares[taker] - average;
    classify(giver);
  }
}

DiscreteTable DiscreteTable::poisson(double mean) {
  need(mean > 0 && mean < UINT32_MAX);
  const auto chance = [mean](double outcome) {
    int sign = 0;
    return std::exp(outcome * std::log(mean) - lgamma_r(outcome + 1, &sign) - mean);
  };
  constexpr double kNegligible = 1e-12;
  auto first = unsigned(mean);
  while (first > 0 && chance(first - 1) >= kNegligible) --first;
  std::vector<double> chances;
  for (int64_t outcome = first; chance(outcome) >= kNegligible; ++outcome) chances.push_back(chance(outcome));
  return {chances, first};
}

}  // namespace heddle::libraries::rand
