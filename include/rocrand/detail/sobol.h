// One dimension of Sobol's quasirandom sequence, in the Gray-code order of Antonov and Saleev.
#pragma once

#include <rocrand/detail/engine.h>

namespace rocrand_device {
namespace detail {

// The exclusive or of the direction vectors that the Gray code of `index` selects.
template <class Word>
HEDDLE_HOST_DEVICE Word sobol_point(const Word* vectors, Word index) {
  Word point = 0;
  for (Word code = index ^ index >> 1; code != 0; code >>= 1, ++vectors) point ^= *vectors & (0 - (code & 1));
  return point;
}

// The place of the lowest bit that is clear. An index of all ones wraps to zero, where only the top bit of the code
// changes.
template <class Word>
HEDDLE_HOST_DEVICE unsigned lowest_clear_bit(Word index) {
  return __builtin_ctzll(static_cast<Word>(~index) | 1ULL << (8 * sizeof(Word) - 1));
}

// The second parameter only makes the scrambled engines distinct types.
template <class Output, bool scrambled>
struct Sobol {
  using Word = Output;
  static constexpr Family kFamily = Family::kQuasi;
  Word point, index, vectors[8 * sizeof(Word)];

  Sobol() = default;
  HEDDLE_HOST_DEVICE Sobol(const Word* directions, Word offset) : Sobol(directions, 0, offset) {}
  HEDDLE_HOST_DEVICE Sobol(const Word* directions, Word scramble, Word offset)
      : point(scramble ^ sobol_point(directions, offset)), index(offset) {
    for (unsigned bit = 0; bit < 8 * sizeof(Word); ++bit) vectors[bit] = directions[bit];
  }

  HEDDLE_HOST_DEVICE Word current() const { return point; }
  HEDDLE_HOST_DEVICE Word draw() {
    const Word result = point;
    point ^= vectors[lowest_clear_bit(index++)];
    return result;
  }
  HEDDLE_HOST_DEVICE Word next() { return draw(); }
  HEDDLE_HOST_DEVICE Word operator()() { return draw(); }

  HEDDLE_HOST_DEVICE void discard(unsigned long long n = 1) {
    const Word target = index + static_cast<Word>(n);
    point ^= sobol_point<Word>(vectors, index ^ target);
    index = target;
  }
  HEDDLE_HOST_DEVICE void discard_stride(Word stride) { discard(stride); }
};

}  // namespace detail
}  // namespace rocrand_device
