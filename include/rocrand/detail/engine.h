// What the engines have in common. An engine is the state of one thread's sequence.
//
// Each has `Word draw()`, which gives the next word. The functions of rocrand_kernel.h are templates on the engine, so
// a program compiles only those that it calls.
#pragma once

#include <rocrand/detail/words.h>

namespace rocrand_device {
namespace detail {

// Engines differ in how they make a single normal value, and their other distributions follow from that.
enum class Family {
  kPaired,    // It makes two, and keeps one for the next call.
  kInverted,  // It inverts the distribution function.
  kQuasi,     // Likewise, and it must never use two words for one value.
};

// The second of the last two normal values, in each precision.
struct SpareNormals {
  double wide = 0;
  float narrow = 0;
  bool has_wide = false, has_narrow = false;
};

// Gives a recurrence the interface of a pseudorandom engine. `Core` holds the words that change with each draw, and has
// start(seed, subsequence, offset), draw(), discard(n) and discard_subsequence(n).
template <class Core>
struct Engine : Core {
  HEDDLE_HOST_DEVICE Engine(typename Core::Seed seed_value = Core::default_seed(), unsigned long long subsequence = 0,
                            unsigned long long offset = 0) {
    seed(seed_value, subsequence, offset);
  }

  HEDDLE_HOST_DEVICE void seed(typename Core::Seed seed_value, unsigned long long subsequence = 0,
                               unsigned long long offset = 0) {
    this->start(seed_value, subsequence, offset);
    spare = SpareNormals();
  }

  HEDDLE_HOST_DEVICE auto next() { return Core::value_of(this->draw()); }
  HEDDLE_HOST_DEVICE auto operator()() { return next(); }

  SpareNormals spare;
};

// What most cores share.
template <Family family, class Output = unsigned>
struct CoreTraits {
  static constexpr Family kFamily = family;
  using Word = Output;
  using Seed = unsigned long long;
  static HEDDLE_HOST_DEVICE Seed default_seed() { return 0; }
  static HEDDLE_HOST_DEVICE Output value_of(Output word) { return word; }
};

}  // namespace detail
}  // namespace rocrand_device
