// rocRAND's device interface: each thread keeps a state, and draws from it. Host code may do the same. It needs no
// library.
#ifndef ROCRAND_KERNEL_H_
#define ROCRAND_KERNEL_H_

#include <rocrand/detail/counter_based.h>
#include <rocrand/detail/counts.h>
#include <rocrand/detail/mtgp32.h>
#include <rocrand/detail/multiple_recursive.h>
#include <rocrand/detail/shift_registers.h>
#include <rocrand/detail/sobol.h>

#include <type_traits>

namespace rocrand_device {

using xorwow_engine = detail::Engine<detail::Xorwow>;
using lfsr113_engine = detail::Engine<detail::Lfsr113>;
using mrg32k3a_engine = detail::Engine<detail::Mrg<detail::Mrg32k3aParameters>>;
using mrg31k3p_engine = detail::Engine<detail::Mrg<detail::Mrg31k3pParameters>>;
using philox4x32_10_engine = detail::Engine<detail::CounterBased<detail::Philox4x32>>;
using threefry2x32_20_engine = detail::ThreeFryEngine<unsigned, 2>;
using threefry4x32_20_engine = detail::ThreeFryEngine<unsigned, 4>;
using threefry2x64_20_engine = detail::ThreeFryEngine<unsigned long long, 2>;
using threefry4x64_20_engine = detail::ThreeFryEngine<unsigned long long, 4>;

namespace detail {

// `T`, if the state is of the given family, or if it is not.
template <class State, Family family, class T>
using if_family = typename std::enable_if<State::kFamily == family, T>::type;
template <class State, Family family, class T>
using unless_family = typename std::enable_if<State::kFamily != family, T>::type;

// These overloads choose by the kind of word, which their last argument stands for.
template <class State>
HEDDLE_HOST_DEVICE double draw_double(State* state, unsigned) {
  const unsigned word = state->draw();
  return State::kFamily == Family::kPaired ? uniform_distribution_double(word, state->draw())
                                           : uniform_distribution_double(word);
}
template <class State, class Word>
HEDDLE_HOST_DEVICE double draw_double(State* state, Word) {
  return uniform_distribution_double(state->draw());
}

template <class State>
HEDDLE_HOST_DEVICE float2 draw_normals(State* state, unsigned long long) {
  const unsigned first = low_half(state->draw());
  return box_muller(first, low_half(state->draw()));
}
template <class State, class Word>
HEDDLE_HOST_DEVICE float2 draw_normals(State* state, Word) {
  const Word first = state->draw();
  return box_muller(first, state->draw());
}

template <class State>
HEDDLE_HOST_DEVICE double2 draw_double_normals(State* state, unsigned) {
  const unsigned a = state->draw(), b = state->draw(), c = state->draw();
  return box_muller_double(make_uint4(a, b, c, state->draw()));
}
template <class State, class Word>
HEDDLE_HOST_DEVICE double2 draw_double_normals(State* state, Word) {
  const Word first = state->draw();
  return box_muller_double(first, state->draw());
}

// Returns the first of a pair of normal values, and the second at the next call.
template <class Real, class DrawPair>
HEDDLE_HOST_DEVICE Real one_of_pair(Real& spare, bool& has_spare, DrawPair draw_pair) {
  has_spare = !has_spare;
  if (!has_spare) return spare;
  const auto pair = draw_pair();
  spare = pair.y;
  return pair.x;
}

// ROCm searches the distribution function for these chips, where it found that faster than the alias method.
#if defined(__HIP_DEVICE_COMPILE__) && (defined(__GFX10__) || defined(__GFX11__))
#define HEDDLE_RAND_SEARCHES(State) (State::kFamily != rocrand_device::detail::Family::kPaired)
#else
#define HEDDLE_RAND_SEARCHES(State) (State::kFamily == rocrand_device::detail::Family::kQuasi)
#endif

}  // namespace detail
}  // namespace rocrand_device

typedef rocrand_device::xorwow_engine rocrand_state_xorwow;
typedef rocrand_device::lfsr113_engine rocrand_state_lfsr113;
typedef rocrand_device::mrg32k3a_engine rocrand_state_mrg32k3a;
typedef rocrand_device::mrg31k3p_engine rocrand_state_mrg31k3p;
typedef rocrand_device::philox4x32_10_engine rocrand_state_philox4x32_10;
typedef rocrand_device::threefry2x32_20_engine rocrand_state_threefry2x32_20;
typedef rocrand_device::threefry4x32_20_engine rocrand_state_threefry4x32_20;
typedef rocrand_device::threefry2x64_20_engine rocrand_state_threefry2x64_20;
typedef rocrand_device::threefry4x64_20_engine rocrand_state_threefry4x64_20;
typedef rocrand_device::detail::Sobol<unsigned, false> rocrand_state_sobol32;
typedef rocrand_device::detail::Sobol<unsigned, true> rocrand_state_scrambled_sobol32;
typedef rocrand_device::detail::Sobol<unsigned long long, false> rocrand_state_sobol64;
typedef rocrand_device::detail::Sobol<unsigned long long, true> rocrand_state_scrambled_sobol64;

#define HEDDLE_RAND_FUNCTION \
  template <class State>     \
  HEDDLE_HOST_DEVICE
#define HEDDLE_RAND_IF(family, T) rocrand_device::detail::if_family<State, rocrand_device::detail::Family::family, T>
#define HEDDLE_RAND_UNLESS(family, T) \
  rocrand_device::detail::unless_family<State, rocrand_device::detail::Family::family, T>

// Starting a sequence, and skipping ahead in it.

HEDDLE_RAND_FUNCTION void rocrand_init(typename State::Seed seed, unsigned long long subsequence,
                                       unsigned long long offset, State* state) {
  state->seed(seed, subsequence, offset);
}
HEDDLE_RAND_FUNCTION void rocrand_init(uint4 seed, unsigned subsequence, State* state) {
  state->seed(seed, subsequence);
}

template <class Word>
HEDDLE_HOST_DEVICE void rocrand_init(const Word* vectors, unsigned offset,
                                     rocrand_device::detail::Sobol<Word, false>* state) {
  *state = {vectors, offset};
}
template <class Word>
HEDDLE_HOST_DEVICE void rocrand_init(const Word* vectors, unsigned long long scramble, unsigned offset,
                                     rocrand_device::detail::Sobol<Word, true>* state) {
  *state = {vectors, static_cast<Word>(scramble), offset};
}

HEDDLE_RAND_FUNCTION auto skipahead(unsigned long long n, State* state) -> decltype(state->discard(n)) {
  state->discard(n);
}
HEDDLE_RAND_FUNCTION auto skipahead_subsequence(unsigned long long n, State* state)
    -> decltype(state->discard_subsequence(n)) {
  state->discard_subsequence(n);
}
// Only the multiple recursive generators have sequences that are longer than their subsequences. hipRAND's state for
// MRG32k3a takes the first overload, and so skips subsequences, as it does on ROCm.
HEDDLE_RAND_FUNCTION auto skipahead_sequence(unsigned long long n, State* state)
    -> decltype(state->discard_subsequence(n)) {
  state->discard_subsequence(n);
}
template <class Parameters>
HEDDLE_HOST_DEVICE void skipahead_sequence(
    unsigned long long n, rocrand_device::detail::Engine<rocrand_device::detail::Mrg<Parameters>>* state) {
  state->discard_sequence(n);
}

// Random bits: 32 of them, or 64 from a 64-bit generator.

HEDDLE_RAND_FUNCTION auto rocrand(State* state) { return rocrand_device::detail::bits_of(state->draw()); }

HEDDLE_RAND_FUNCTION auto rocrand2(State* state) {
  static_assert(State::kSize == 2, "rocrand2 needs a generator whose blocks have two words");
  const auto block = state->draw_block();
  return HIP_vector_type<typename State::Word, 2>(block.words[0], block.words[1]);
}
HEDDLE_RAND_FUNCTION auto rocrand4(State* state) {
  static_assert(State::kSize == 4, "rocrand4 needs a generator whose blocks have four words");
  const auto block = state->draw_block();
  return HIP_vector_type<typename State::Word, 4>(block.words[0], block.words[1], block.words[2], block.words[3]);
}

// Uniform values in (0, 1].

HEDDLE_RAND_FUNCTION float rocrand_uniform(State* state) {
  return rocrand_device::detail::uniform_distribution(state->draw());
}
HEDDLE_RAND_FUNCTION float2 rocrand_uniform2(State* state) {
  const float first = rocrand_uniform(state);
  return make_float2(first, rocrand_uniform(state));
}
HEDDLE_RAND_FUNCTION float4 rocrand_uniform4(State* state) {
  using rocrand_device::detail::uniform_distribution;
  const uint4 words = rocrand4(state);
  return make_float4(uniform_distribution(words.x), uniform_distribution(words.y), uniform_distribution(words.z),
                     uniform_distribution(words.w));
}

HEDDLE_RAND_FUNCTION double rocrand_uniform_double(State* state) {
  return rocrand_device::detail::draw_double(state, typename State::Word());
}
HEDDLE_RAND_FUNCTION double2 rocrand_uniform_double2(State* state) {
  using rocrand_device::detail::uniform_distribution_double;
  const uint4 words = rocrand4(state);
  return make_double2(uniform_distribution_double(words.x, words.y), uniform_distribution_double(words.z, words.w));
}
HEDDLE_RAND_FUNCTION double4 rocrand_uniform_double4(State* state) {
  const double2 a = rocrand_uniform_double2(state), b = rocrand_uniform_double2(state);
  return make_double4(a.x, a.y, b.x, b.y);
}

// Normal values, with a mean of 0 and a standard deviation of 1.

HEDDLE_RAND_FUNCTION HEDDLE_RAND_UNLESS(kQuasi, float2) rocrand_normal2(State* state) {
  return rocrand_device::detail::draw_normals(state, typename State::Word());
}
// Of the 64-bit generators, only this one makes a pair from a single word.
template <class Word, __heddle::only_if<sizeof(Word) == 8> = 0>
HEDDLE_HOST_DEVICE float2 rocrand_normal2(rocrand_device::detail::ThreeFryEngine<Word, 2>* state) {
  return rocrand_device::detail::box_muller(state->draw());
}
HEDDLE_RAND_FUNCTION float4 rocrand_normal4(State* state) {
  const uint4 words = rocrand4(state);
  const float2 a = rocrand_device::detail::box_muller(words.x, words.y);
  const float2 b = rocrand_device::detail::box_muller(words.z, words.w);
  return make_float4(a.x, a.y, b.x, b.y);
}
HEDDLE_RAND_FUNCTION HEDDLE_RAND_IF(kPaired, float) rocrand_normal(State* state) {
  return rocrand_device::detail::one_of_pair(state->spare.narrow, state->spare.has_narrow,
                                             [state] { return rocrand_normal2(state); });
}
HEDDLE_RAND_FUNCTION HEDDLE_RAND_UNLESS(kPaired, float) rocrand_normal(State* state) {
  return rocrand_device::detail::normal_distribution(state->draw());
}

HEDDLE_RAND_FUNCTION HEDDLE_RAND_UNLESS(kQuasi, double2) rocrand_normal_double2(State* state) {
  return rocrand_device::detail::draw_double_normals(state, typename State::Word());
}
HEDDLE_RAND_FUNCTION double4 rocrand_normal_double4(State* state) {
  const double2 a = rocrand_device::detail::box_muller_double(rocrand4(state));
  const double2 b = rocrand_device::detail::box_muller_double(rocrand4(state));
  return make_double4(a.x, a.y, b.x, b.y);
}
HEDDLE_RAND_FUNCTION HEDDLE_RAND_IF(kPaired, double) rocrand_normal_double(State* state) {
  return rocrand_device::detail::one_of_pair(state->spare.wide, state->spare.has_wide,
                                             [state] { return rocrand_normal_double2(state); });
}
HEDDLE_RAND_FUNCTION HEDDLE_RAND_UNLESS(kPaired, double) rocrand_normal_double(State* state) {
  return rocrand_device::detail::normal_distribution_double(state->draw());
}

// Log-normal values, whose logarithms have the given mean and standard deviation.

#define HEDDLE_RAND_LOG_NORMALS(suffix, T, draw_pair)                                                               \
  HEDDLE_RAND_FUNCTION T rocrand_log_normal##suffix(State* state, T mean, T stddev) {                               \
    return rocrand_device::detail::log_normal(rocrand_normal##suffix(state), mean, stddev);                         \
  }                                                                                                                 \
  HEDDLE_RAND_FUNCTION HEDDLE_RAND_UNLESS(kQuasi, T##2)                                                             \
      rocrand_log_normal##suffix##2(State * state, T mean, T stddev) {                                              \
    using rocrand_device::detail::log_normal;                                                                       \
    const T##2 n = rocrand_device::detail::draw_pair(state, typename State::Word());                                \
    return make_##T##2(log_normal(n.x, mean, stddev), log_normal(n.y, mean, stddev));                               \
  }                                                                                                                 \
  HEDDLE_RAND_FUNCTION T##4 rocrand_log_normal##suffix##4(State * state, T mean, T stddev) {                        \
    using rocrand_device::detail::log_normal;                                                                       \
    const T##4 n = rocrand_normal##suffix##4(state);                                                                \
    return make_##T##4(log_normal(n.x, mean, stddev), log_normal(n.y, mean, stddev), log_normal(n.z, mean, stddev), \
                       log_normal(n.w, mean, stddev));                                                              \
  }
HEDDLE_RAND_LOG_NORMALS(, float, draw_normals)
HEDDLE_RAND_LOG_NORMALS(_double, double, draw_double_normals)
#undef HEDDLE_RAND_LOG_NORMALS

// Whole numbers.

HEDDLE_RAND_FUNCTION unsigned rocrand_poisson(State* state, double lambda) {
  using namespace rocrand_device::detail;
  const auto uniform = [state] { return rocrand_uniform_double(state); };
  if (State::kFamily == Family::kPaired) {
    if (lambda < 64) return poisson_by_products(uniform, lambda);
    if (lambda <= kNormalPoissonMean) return poisson_by_rejection(uniform, lambda);
  } else if (lambda < 1000) {
    return poisson_by_inversion(uniform(), lambda);
  }
  return poisson_from_normal(rocrand_normal_double(state), lambda);
}
HEDDLE_RAND_FUNCTION uint4 rocrand_poisson4(State* state, double lambda) {
  unsigned counts[4];
  for (unsigned& count : counts) count = rocrand_poisson(state, lambda);
  return make_uint4(counts[0], counts[1], counts[2], counts[3]);
}

HEDDLE_RAND_FUNCTION unsigned rocrand_discrete(State* state, rocrand_discrete_distribution table) {
  const auto word = state->draw();
  return HEDDLE_RAND_SEARCHES(State) ? rocrand_device::detail::discrete_cdf(word, *table)
                                     : rocrand_device::detail::discrete_alias(word, *table);
}
HEDDLE_RAND_FUNCTION uint4 rocrand_discrete4(State* state, rocrand_discrete_distribution table) {
  using rocrand_device::detail::discrete_alias;
  const uint4 words = rocrand4(state);
  return make_uint4(discrete_alias(words.x, *table), discrete_alias(words.y, *table), discrete_alias(words.z, *table),
                    discrete_alias(words.w, *table));
}

#undef HEDDLE_RAND_FUNCTION
#undef HEDDLE_RAND_IF
#undef HEDDLE_RAND_UNLESS
#undef HEDDLE_RAND_SEARCHES

#endif
