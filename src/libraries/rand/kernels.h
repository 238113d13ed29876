// The launches behind the host interface. This is all that the engine and the file that hipcc compiles share.
//
// The values and their places in the output are ROCm's. Those follow from the shapes of ROCm's own launches, such as
// its 131,072 subsequences, so those shapes appear here as constants.
#pragma once

#include <hip/hip_runtime_api.h>
#include <hip/hip_vector_types.h>
#include <rocrand/rocrand_discrete_types.h>

#include <cstdint>

namespace heddle::libraries::rand {

enum class Algorithm : uint8_t {
  xorwow,
  mrg32k3a,
  mrg31k3p,
  lfsr113,
  philox4x32,
  threefry2x32,
  threefry4x32,
  threefry2x64,
  threefry4x64,
  mt19937,
  sobol32,
  sobol64,
};

constexpr bool is_interleaved(Algorithm a) { return a <= Algorithm::lfsr113; }
constexpr bool is_counter_based(Algorithm a) { return a >= Algorithm::philox4x32 && a <= Algorithm::threefry4x64; }
constexpr bool is_quasi(Algorithm a) { return a >= Algorithm::sobol32; }

constexpr unsigned word_bytes(Algorithm a) {
  return a == Algorithm::threefry2x64 || a == Algorithm::threefry4x64 || a == Algorithm::sobol64 ? 8 : 4;
}

/// How many words a counter-based generator makes at once.
constexpr unsigned block_words(Algorithm a) {
  return a == Algorithm::threefry2x32 || a == Algorithm::threefry2x64 ? 2 : 4;
}

enum class Distribution : uint8_t { bits, uniform, normal, poisson };

/// A conversion takes `words` words of the generator, and gives `values` values.
struct Conversion {
  unsigned words = 1;
  unsigned values = 1;
};

constexpr Conversion conversion_of(Algorithm a, Distribution distribution, unsigned value_bytes) {
  if (is_quasi(a) || distribution == Distribution::poisson) return {};
  const unsigned word = word_bytes(a);
  // A multiple recursive generator's word is a fraction, and two of them do not join into a longer one.
  const bool joins_words = value_bytes > word && a != Algorithm::mrg32k3a && a != Algorithm::mrg31k3p;
  if (distribution == Distribution::bits) return {1, word / value_bytes};
  if (distribution == Distribution::uniform) return {joins_words ? 2U : 1U, value_bytes == 2 ? word / 2 : 1};
  if (joins_words) return a == Algorithm::threefry2x32 ? Conversion{} : Conversion{4, 2};
  return {value_bytes < word ? 1U : 2U, 2};
}

/// The values that a thread stores at once: those of one conversion, or of one block of a counter-based generator.
constexpr unsigned group_size(Algorithm a, Distribution distribution, unsigned value_bytes) {
  const Conversion conversion = conversion_of(a, distribution, value_bytes);
  return is_counter_based(a) ? block_words(a) / conversion.words * conversion.values : conversion.values;
}

/// One call for values. The output has `head` values up to the first address that is aligned for a group, then `groups`
/// whole groups, and then `tail` values.
struct Fill {
  Algorithm algorithm{};
  Distribution distribution{};
  unsigned value_bytes = 4;
  void* output = nullptr;
  unsigned head = 0, tail = 0;
  int64_t groups = 0;

  bool is_log_normal = false;
  double mean = 0, stddev = 0;
  rocrand_discrete_distribution_st poisson_table{};  // If it is empty, a normal distribution stands in.
};

/// XORWOW, the multiple recursive generators and LFSR113 take a group from each of their subsequences in turn. Word i
/// of the state of subsequence s is at [i * kSubsequences + s].
constexpr unsigned kSubsequences = 131072;
constexpr unsigned kStateWords = 6;

/// Only LFSR113 uses more of the seed than x and y. `offset` counts words over all the subsequences.
hipError_t start_subsequences(Algorithm algorithm, unsigned* states, uint4 seed, uint64_t offset, hipStream_t stream);

/// The first group comes from subsequence `next`. A row has a group from each, and a launch does `rows_at_once` rows.
hipError_t fill_interleaved(const Fill& fill, unsigned* states, unsigned next, int64_t rows_at_once,
                            hipStream_t stream);

/// Starts at word `word` of block `block`.
hipError_t fill_counter_based(const Fill& fill, uint64_t seed, uint64_t block, unsigned word, hipStream_t stream);

/// Gives each dimension `fill.groups` points. `vectors` has a row for each, and `scrambles` is null or has a word for
/// each.
hipError_t fill_sobol(const Fill& fill, const void* vectors, const void* scrambles, unsigned dimensions,
                      uint64_t first_point, hipStream_t stream);

/// MT19937 is 8,192 twisters, 2^1000 words apart. After each twist of them all, their words are used in rows, with
/// eight columns for each twister. A conversion takes its words from one column.
constexpr unsigned kTwisterLevels = 13;
constexpr unsigned kTwisters = 1U << kTwisterLevels;
constexpr unsigned kTwisterWords = 624;
constexpr unsigned kTwisterColumns = 8 * kTwisters;
constexpr unsigned kTwisterRows = kTwisterWords / 8;
/// A polynomial of degree 19,936, padded to whole chunks of the kernel that applies it.
constexpr unsigned kJumpChunkWords = 19;
constexpr unsigned kJumpWords = 33 * kJumpChunkWords;

/// `jumps` has the polynomial for 2^(1000 + level) steps, for each level.
hipError_t start_twisters(unsigned* states, const unsigned* jumps, unsigned seed, hipStream_t stream);
hipError_t twist(unsigned* states, hipStream_t stream);

/// Does `count` conversions from place `place` on, for the groups from `first_group` on. The head and the tail share a
/// conversion, which counts as one more group.
hipError_t fill_twisted(const Fill& fill, const unsigned* states, unsigned place, int64_t first_group, unsigned count,
                        hipStream_t stream);

}  // namespace heddle::libraries::rand
