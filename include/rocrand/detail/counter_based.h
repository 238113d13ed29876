// Philox and ThreeFry (Salmon and others, "Parallel random numbers: as easy as 1, 2, 3", 2011). Block n of the sequence
// is the number n, encrypted with the seed as the key.
#pragma once

#include <rocrand/detail/engine.h>

#ifdef __clang__
#define HEDDLE_RAND_UNROLL _Pragma("unroll")
#else
#define HEDDLE_RAND_UNROLL
#endif

namespace rocrand_device {
namespace detail {

template <class Word, unsigned size>
struct Block {
  Word words[size];

  // Adds n, with word `first` as the units. The carry runs through the words above it.
  HEDDLE_HOST_DEVICE void add(unsigned long long n, unsigned first = 0) {
    HEDDLE_RAND_UNROLL
    for (unsigned i = 0; i < size; ++i) {
      if (i < first) continue;
      const auto addend = static_cast<Word>(n);
      words[i] += addend;
      n = (sizeof(Word) == 8 ? 0 : n >> 32) + (words[i] < addend);
    }
  }

  // Moves the words down by one place, and brings in `last`. Unlike an index, this keeps them in registers.
  HEDDLE_HOST_DEVICE void push(Word last) {
    HEDDLE_RAND_UNROLL
    for (unsigned i = 1; i < size; ++i) words[i - 1] = words[i];
    words[size - 1] = last;
  }

  // The words from `start` on, continued with those of `next`.
  HEDDLE_HOST_DEVICE Block window(unsigned start, Block next) const {
    Block result = *this;
    HEDDLE_RAND_UNROLL
    for (unsigned i = 0; i + 1 < size; ++i) {
      if (i < start) result.push(next.words[i]);
    }
    return result;
  }
};

struct Philox4x32 {
  using Word = unsigned;
  using Words = Block<Word, 4>;
  static constexpr unsigned kSize = 4;
  static constexpr Family kFamily = Family::kPaired;
  static constexpr unsigned long long kDefaultSeed = ROCRAND_PHILOX4x32_DEFAULT_SEED;

  static HEDDLE_HOST_DEVICE Words encrypt(Words x, unsigned long long seed) {
    HEDDLE_RAND_UNROLL
    for (unsigned round = 0; round < 10; ++round) {
      const unsigned long long a = 0xd2511f53ULL * x.words[0], b = 0xcd9e8d57ULL * x.words[2];
      x = {{high_half(b) ^ x.words[1] ^ (low_half(seed) + round * 0x9e3779b9U), low_half(b),
            high_half(a) ^ x.words[3] ^ (high_half(seed) + round * 0xbb67ae85U), low_half(a)}};
    }
    return x;
  }
};

template <class Output, unsigned size>
struct ThreeFry {
  using Word = Output;
  using Words = Block<Word, size>;
  static constexpr unsigned kSize = size;
  static constexpr Family kFamily = Family::kInverted;
  static constexpr unsigned long long kDefaultSeed = 0;

  static HEDDLE_HOST_DEVICE Words encrypt(Words block, unsigned long long seed) {
    Word key[size + 1];
    key[size] = static_cast<Word>(0x1bd11bdaa9fc1a22ULL >> (64 - kBits));
    Word* x = block.words;
    HEDDLE_RAND_UNROLL
    for (unsigned i = 0; i < size; ++i) {
      key[i] = static_cast<Word>(seed >> 64 / size * i);
      key[size] ^= key[i];
      x[i] += key[i];
    }
    HEDDLE_RAND_UNROLL
    for (unsigned round = 0; round < 20; ++round) {
      // The paper changes the partners in every round. ROCm changes them in every second one.
      HEDDLE_RAND_UNROLL
      for (unsigned pair = 0; pair < size / 2; ++pair) {
        Word& partner = x[(2 * pair + 1 + (round & 2)) % size];
        const unsigned bits = rotation(round % 8, pair);
        x[2 * pair] += partner;
        partner = (partner << bits | partner >> (kBits - bits)) ^ x[2 * pair];
      }
      if (round % 4 != 3) continue;
      const unsigned injection = round / 4 + 1;
      HEDDLE_RAND_UNROLL
      for (unsigned i = 0; i < size; ++i) x[i] += key[(injection + i) % (size + 1)];
      x[size - 1] += injection;
    }
    return block;
  }

 private:
  static constexpr unsigned kBits = 8 * sizeof(Word);

  static HEDDLE_HOST_DEVICE unsigned rotation(unsigned round, unsigned pair) {
    // The rows are for a block of two words, and for the first and second pair of a block of four.
    static constexpr unsigned char kRotations[2][3][8] = {
        {{13, 15, 26, 6, 17, 29, 16, 24}, {10, 11, 13, 23, 6, 17, 25, 18}, {26, 21, 27, 5, 20, 11, 10, 20}},
        {{16, 42, 12, 31, 16, 32, 24, 21}, {14, 52, 23, 5, 25, 46, 58, 32}, {16, 57, 40, 37, 33, 12, 22, 32}}};
    return kRotations[kBits / 64][size / 4 + pair][round];
  }
};

// The lower half of the counter is the place in a subsequence, and the upper half is the subsequence.
template <class Cipher>
struct CounterBased : CoreTraits<Cipher::kFamily, typename Cipher::Word> {
  using Word = typename Cipher::Word;
  using Words = typename Cipher::Words;
  static constexpr unsigned kSize = Cipher::kSize;

  Words counter;
  Words block;  // The counter, encrypted.
  unsigned long long key;
  unsigned used;  // How many words of the block have been drawn.

  static HEDDLE_HOST_DEVICE unsigned long long default_seed() { return Cipher::kDefaultSeed; }

  HEDDLE_HOST_DEVICE void start(unsigned long long seed, unsigned long long subsequence, unsigned long long offset) {
    key = seed;
    counter = {};
    counter.add(subsequence, kSize / 2);
    used = 0;
    discard(offset);
  }

  HEDDLE_HOST_DEVICE Word draw() {
    const Word word = block.window(used, {}).words[0];
    if (++used == kSize) discard(0);
    return word;
  }

  // The same as kSize draws.
  HEDDLE_HOST_DEVICE Words draw_block() {
    const Words current = block;
    counter.add(1);
    block = Cipher::encrypt(counter, key);
    return current.window(used, block);
  }

  HEDDLE_HOST_DEVICE void discard(unsigned long long n) {
    used += n % kSize;
    counter.add(n / kSize + used / kSize);
    used %= kSize;
    block = Cipher::encrypt(counter, key);
  }

  HEDDLE_HOST_DEVICE void discard_subsequence(unsigned long long n) {
    counter.add(n, kSize / 2);
    discard(0);
  }
};

template <class Word, unsigned size>
using ThreeFryEngine = Engine<CounterBased<ThreeFry<Word, size>>>;

}  // namespace detail
}  // namespace rocrand_device
