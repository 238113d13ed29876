// The kernels of the host interface. They are compiled for each device like a program's own, so every device gives the
// same values, and streams, graphs, the tracer and the checker need nothing more.
#include "libraries/rand/kernels.h"

#include "libraries/rand/conversions.h"

// The kernels are in no namespace, so that their names fit in a trace or a checker's report.
using namespace heddle::libraries::rand;
using enum Algorithm;

/// The device interface's code for each algorithm, in the order of the enumeration.
template <Algorithm algorithm>
using Core = std::tuple_element_t<
    size_t(algorithm),
    std::tuple<engines::Xorwow, engines::Mrg<engines::Mrg32k3aParameters>, engines::Mrg<engines::Mrg31k3pParameters>,
               engines::Lfsr113, engines::Philox4x32, engines::ThreeFry<unsigned, 2>, engines::ThreeFry<unsigned, 4>,
               engines::ThreeFry<unsigned long long, 2>, engines::ThreeFry<unsigned long long, 4>>>;

/// A block of the kernels that keep no state does this many adjacent runs of kBlockThreads groups.
constexpr unsigned kRuns = 16;

__device__ unsigned thread_index() { return blockIdx.x * kBlockThreads + threadIdx.x; }

// Generators that interleave subsequences.

template <class State>
struct StateWords {
  static constexpr unsigned kCount = sizeof(State) / sizeof(unsigned);
  static_assert(kCount <= kStateWords);
  unsigned words[kCount];
};

template <class State>
__device__ State load_state(const unsigned* from) {
  StateWords<State> state;
  for (unsigned i = 0; i < state.kCount; ++i) state.words[i] = from[i * kSubsequences];
  return __builtin_bit_cast(State, state);
}

template <class State>
__device__ void store_state(const State& value, unsigned* to) {
  const auto state = __builtin_bit_cast(StateWords<State>, value);
  for (unsigned i = 0; i < state.kCount; ++i) to[i * kSubsequences] = state.words[i];
}

template <Algorithm algorithm>
__global__ void rocrand_start(unsigned* states, uint4 seed, uint64_t offset) {
  const unsigned subsequence = thread_index();
  const bool is_ahead = subsequence < offset % kSubsequences;
  Core<algorithm> state;
  if constexpr (algorithm == lfsr113) {
    state.start(seed, subsequence, unsigned(offset / kSubsequences));
  } else {
    state.start(uint64_t(seed.y) << 32 | seed.x, subsequence, offset / kSubsequences);
  }
  if (is_ahead) state.draw();
  store_state(state, states + subsequence);
}

/// `origin` is the group that subsequence 0 would give in the first of these rows. It may be negative.
template <class C>
__global__ void rocrand_interleaved(Fill fill, unsigned* states, unsigned first_subsequence, int64_t origin,
                                    int64_t rows) {
  using State = Core<C::kAlgorithm>;
  const unsigned subsequence = first_subsequence + thread_index();
  auto state = load_state<State>(states + subsequence);
  const auto draw = [&] {
    typename State::Word words[C::kWords];
    for (auto& word : words) word = state.draw();
    typename C::Group group;
    C::convert(words, group.values, fill);
    return group;
  };
  for (int64_t row = 0; row < rows; ++row) {
    const int64_t index = origin + row * kSubsequences + subsequence;
    if (uint64_t(index) < uint64_t(fill.groups)) C::groups_of(fill)[index] = draw();
  }
  // The subsequence whose turn comes after the last group gives the head, and then the tail.
  const int64_t distance = fill.groups - origin - subsequence;
  if (C::kGroupSize > 1 && distance >= 0 && distance < rows * kSubsequences && distance % kSubsequences == 0) {
#pragma nounroll
    for (unsigned end = fill.head == 0; end < 1U + (fill.tail != 0); ++end)
      C::store_first(draw(), end == 0 ? fill.head : fill.tail, end == 0 ? C::head_of(fill) : C::tail_of(fill));
  }
  store_state(state, states + subsequence);
}

// Counter-based generators.

/// How many words ROCm passes over for the head. The first of its 262,144 threads counts them exactly, and the rest do
/// not.
template <class C>
__device__ unsigned words_for_head(const Fill& fill, int64_t index) {
  if (index % 262144 == 0) return (fill.head + C::kValues - 1) / C::kValues * C::kWords;
  return C::kAlgorithm == philox4x32 ? fill.head : fill.head / C::kValues * C::kWords;
}

/// The tail is made like a group after the last, and the head like one after that.
template <class C>
__global__ void rocrand_counter_based(Fill fill, uint64_t seed, uint64_t first_block, unsigned first_word) {
  using Cipher = Core<C::kAlgorithm>;
  const auto block_at = [seed](uint64_t number) {
    typename Cipher::Words counter{};
    counter.add(number);
    return Cipher::encrypt(counter, seed);
  };
  const auto convert = [&](const typename Cipher::Words& block) {
    typename C::Group group;
#pragma unroll
    for (unsigned i = 0; i < Cipher::kSize / C::kWords; ++i)
      C::convert(block.words + i * C::kWords, group.values + i * C::kValues, fill);
    return group;
  };
  const int64_t start = int64_t(blockIdx.x) * kRuns * kBlockThreads;
  if (first_word == 0 && fill.head == 0 && start + kRuns * kBlockThreads <= fill.groups) {
#pragma nounroll
    for (unsigned run = 0; run < kRuns; ++run) {
      const int64_t index = start + run * kBlockThreads + threadIdx.x;
      C::groups_of(fill)[index] = convert(block_at(first_block + index));
    }
    return;
  }
#pragma nounroll
  for (unsigned run = 0; run < kRuns; ++run) {
    const int64_t index = start + run * kBlockThreads + threadIdx.x;
    if (index > fill.groups + 1) return;
    const bool is_head = index > fill.groups;
    const unsigned word = first_word + (is_head ? 0 : words_for_head<C>(fill, index));
    const uint64_t number = first_block + (is_head ? 0 : index) + word / Cipher::kSize;
    const auto group = convert(block_at(number).window(word % Cipher::kSize, block_at(number + 1)));
    if (index < fill.groups) {
      C::groups_of(fill)[index] = group;
    } else {
      C::store_first(group, is_head ? fill.head : fill.tail, is_head ? C::head_of(fill) : C::tail_of(fill));
    }
  }
}

// Sobol's sequence.

template <class C>
__global__ void rocrand_sobol(Fill fill, const void* all_vectors, const void* scrambles, uint64_t first_point) {
  using Word = std::conditional_t<C::kAlgorithm == sobol64, unsigned long long, unsigned>;
  const Word* vectors = static_cast<const Word*>(all_vectors) + blockIdx.y * std::numeric_limits<Word>::digits;
  const int64_t start = int64_t(blockIdx.x) * kRuns * kBlockThreads + threadIdx.x;
  Word number = first_point + start;
  Word point = engines::sobol_point(vectors, number);
  if (scrambles != nullptr) point ^= static_cast<const Word*>(scrambles)[blockIdx.y];
#pragma nounroll
  for (unsigned run = 0; run < kRuns; ++run, number += kBlockThreads) {
    const int64_t index = start + run * kBlockThreads;
    if (index < fill.groups) C::convert(&point, C::head_of(fill) + blockIdx.y * fill.groups + index, fill);
    // Adding 2^8 to a number changes two bits of its Gray code.
    static_assert(kBlockThreads == 1 << 8);
    point ^= vectors[7] ^ vectors[engines::lowest_clear_bit<Word>(number | 255)];
  }
}

// MT19937 (Matsumoto and Nishimura, 1998).

constexpr unsigned kTwisterThreads = 128;
constexpr unsigned kWordsPerThread = 5;

/// The block fills the second half of `words` with the words that follow the first half.
__device__ void continue_twister(unsigned* words) {
  constexpr unsigned kMiddle = 397;
  static_assert(kTwisterThreads <= kTwisterWords - kMiddle, "a pass may only read what earlier passes wrote");
  for (unsigned pass = 0; pass < kWordsPerThread; ++pass) {
    __syncthreads();
    const unsigned i = pass * kTwisterThreads + threadIdx.x;
    if (i >= kTwisterWords) continue;
    const unsigned joined = (words[i] & 0x80000000U) | (words[i + 1] & 0x7fffffffU);
    words[i + kTwisterWords] = words[i + kMiddle] ^ joined >> 1 ^ (joined & 1) * 0x9908b0dfU;
  }
  __syncthreads();
}

__device__ void copy_twister(const unsigned* from, unsigned* to) {
  for (unsigned i = threadIdx.x; i < kTwisterWords; i += kTwisterThreads) to[i] = from[i];
}

__global__ void rocrand_seed_twister(unsigned* state, unsigned word) {
  for (unsigned i = 0; i < kTwisterWords; word = 1812433253U * (word ^ word >> 30) + ++i) state[i] = word;
}

/// Makes twister `gridDim.x + blockIdx.x` from twister `blockIdx.x`. As in shift_registers.h, the state after a jump is
/// the exclusive or of the states after i steps, for each term x^i of the jump's polynomial.
__global__ void rocrand_jump_twisters(unsigned* states, const unsigned* polynomial) {
  __shared__ unsigned words[2 * kTwisterWords];
  unsigned sums[kWordsPerThread] = {};
  copy_twister(states + blockIdx.x * kTwisterWords, words);
  for (unsigned chunk = 0; chunk < kJumpWords; chunk += kJumpChunkWords) {
    continue_twister(words);
    for (unsigned word = 0; word < kJumpChunkWords; ++word) {
      for (unsigned terms = polynomial[chunk + word]; terms != 0; terms &= terms - 1) {
        const unsigned* from = words + 32 * word + __builtin_ctz(terms) + threadIdx.x;
        for (unsigned i = 0; i < kWordsPerThread; ++i) sums[i] ^= from[i * kTwisterThreads];
      }
    }
    for (unsigned i = 0; i < kWordsPerThread; ++i) {
      __syncthreads();
      words[i * kTwisterThreads + threadIdx.x] = words[32 * kJumpChunkWords + i * kTwisterThreads + threadIdx.x];
    }
  }
  for (unsigned i = 0; i < kWordsPerThread; ++i) {
    const unsigned word = i * kTwisterThreads + threadIdx.x;
    if (word < kTwisterWords) states[(gridDim.x + blockIdx.x) * kTwisterWords + word] = sums[i];
  }
}

__global__ void rocrand_twist(unsigned* states) {
  __shared__ unsigned words[2 * kTwisterWords];
  copy_twister(states + blockIdx.x * kTwisterWords, words);
  continue_twister(words);
  copy_twister(words + kTwisterWords, states + blockIdx.x * kTwisterWords);
}

/// ROCm spreads a twister over eight threads, and gives out its words in the order in which those hold them: eight
/// single words, and then eleven runs of 56.
__device__ unsigned twisted_word(const unsigned* states, unsigned row, unsigned column) {
  static constexpr uint16_t kSingles[] = {0, 113, 170, 283, 340, 397, 510, 567};
  static constexpr uint16_t kRunStarts[] = {1, 57, 114, 171, 227, 284, 341, 398, 454, 511, 568};
  const unsigned index = row == 0 ? kSingles[column % 8] : kRunStarts[(row - 1) / 7] + column % 8 * 7 + (row - 1) % 7;
  unsigned word = states[column / 8 * kTwisterWords + index];
  word ^= word >> 11;
  word ^= word << 7 & 0x9d2c5680U;
  word ^= word << 15 & 0xefc60000U;
  return word ^ word >> 18;
}

template <class C>
__global__ void rocrand_twisted(Fill fill, const unsigned* states, unsigned first_place, int64_t first_group,
                                unsigned count) {
  if (thread_index() >= count) return;
  const unsigned place = first_place + thread_index();
  unsigned words[C::kWords];
  for (unsigned i = 0; i < C::kWords; ++i)
    words[i] = twisted_word(states, place / kTwisterColumns * C::kWords + i, place % kTwisterColumns);
  typename C::Group group;
  C::convert(words, group.values, fill);
  if (const int64_t index = first_group + thread_index(); index < fill.groups) {
    C::groups_of(fill)[index] = group;
    return;
  }
  // The head has the first values, and the tail has the last ones backwards.
  C::store_first(group, fill.head, C::head_of(fill));
  typename C::Group reversed;
  for (unsigned i = 0; i < C::kGroupSize; ++i) reversed.values[i] = group.values[C::kGroupSize - 1 - i];
  C::store_first(reversed, fill.tail, C::tail_of(fill));
}

namespace heddle::libraries::rand {

hipError_t start_subsequences(Algorithm algorithm, unsigned* states, uint4 seed, uint64_t offset, hipStream_t stream) {
  constexpr std::array kKernels{rocrand_start<xorwow>, rocrand_start<mrg32k3a>, rocrand_start<mrg31k3p>,
                                rocrand_start<lfsr113>};
  return launch(kKernels.at(size_t(algorithm)), blocks_for(kSubsequences), kBlockThreads, stream, states, seed, offset);
}

hipError_t fill_interleaved(const Fill& fill, unsigned* states, unsigned next, int64_t rows_at_once,
                            hipStream_t stream) {
  const auto kernel =
      choose_kernel<xorwow, mrg32k3a, mrg31k3p, lfsr113>(fill, []<class C>(C) { return &rocrand_interleaved<C>; });
  const int64_t end = next + fill.groups + (fill.head + fill.tail != 0);
  const int64_t rows = (end + kSubsequences - 1) / kSubsequences;
  // A short call launches only the blocks whose subsequences take part.
  const unsigned first = rows == 1 ? next - next % kBlockThreads : 0;
  const unsigned blocks = blocks_for(rows == 1 ? end - first : kSubsequences);
  hipError_t status = hipSuccess;
  for (int64_t row = 0; row < rows && status == hipSuccess; row += rows_at_once)
    status = launch(kernel, blocks, kBlockThreads, stream, fill, states, first, row * kSubsequences - next,
                    std::min(rows_at_once, rows - row));
  return status;
}

hipError_t fill_counter_based(const Fill& fill, uint64_t seed, uint64_t block, unsigned word, hipStream_t stream) {
  const auto kernel = choose_kernel<philox4x32, threefry2x32, threefry4x32, threefry2x64, threefry4x64>(
      fill, []<class C>(C) { return &rocrand_counter_based<C>; });
  return launch(kernel, blocks_for(fill.groups + 2, kRuns * kBlockThreads), kBlockThreads, stream, fill, seed, block,
                word);
}

hipError_t fill_sobol(const Fill& fill, const void* vectors, const void* scrambles, unsigned dimensions,
                      uint64_t first_point, hipStream_t stream) {
  const auto kernel = choose_kernel<sobol32, sobol64>(fill, []<class C>(C) { return &rocrand_sobol<C>; });
  return launch(kernel, dim3(blocks_for(fill.groups, kRuns * kBlockThreads), dimensions), kBlockThreads, stream, fill,
                vectors, scrambles, first_point);
}

hipError_t start_twisters(unsigned* states, const unsigned* jumps, unsigned seed, hipStream_t stream) {
  hipError_t status = launch(rocrand_seed_twister, 1, 1, stream, states, seed);
  for (unsigned level = 0; level < kTwisterLevels && status == hipSuccess; ++level)
    status = launch(rocrand_jump_twisters, 1U << level, kTwisterThreads, stream, states, jumps + level * kJumpWords);
  return status;
}

hipError_t twist(unsigned* states, hipStream_t stream) {
  return launch(rocrand_twist, kTwisters, kTwisterThreads, stream, states);
}

hipError_t fill_twisted(const Fill& fill, const unsigned* states, unsigned place, int64_t first_group, unsigned count,
                        hipStream_t stream) {
  const auto kernel = choose_kernel<mt19937>(fill, []<class C>(C) { return &rocrand_twisted<C>; });
  return launch(kernel, blocks_for(count), kBlockThreads, stream, fill, states, place, first_group, count);
}

}  // namespace heddle::libraries::rand
