// The tables that generators and distributions need, computed on the host.
#pragma once

#include <span>
#include <vector>

namespace heddle::libraries::rand {

/// The rows of the tables that programs get, and how many of them hold Joe and Kuo's numbers.
constexpr unsigned kSobolRows = 20000;
constexpr unsigned kJoeKuoDimensions = 3667;

/// A row of direction vectors for each dimension, with a vector for each bit of Word.
template <class Word>
std::vector<Word> sobol_directions(unsigned dimensions, bool is_scrambled);

template <class Word>
std::vector<Word> sobol_scrambles();

/// The polynomials for start_twisters. The first call computes them.
const std::vector<unsigned>& twister_jumps();

/// The outcomes from `offset` on, in the form that rocrand_discrete_types.h describes.
struct DiscreteTable {
  /// Refuses weights that are negative, not finite or all zero, and outcomes that do not fit in 32 bits.
  DiscreteTable(std::span<const double> weights, unsigned first_outcome);
  /// Leaves out the outcomes whose probability is below 1e-12.
  static DiscreteTable poisson(double mean);

  unsigned offset;
  std::vector<unsigned> alias;
  std::vector<double> probability, cdf;
};

}  // namespace heddle::libraries::rand
