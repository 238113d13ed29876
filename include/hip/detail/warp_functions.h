// Shuffles, votes, matches and reductions within a warp.
#pragma once

#include <heddle/warp.h>
#include <hip/detail/threads.h>

HEDDLE_DEVICE unsigned __lane_id() { return __heddle_lane_id(); }
HEDDLE_DEVICE unsigned long long __lanemask_eq() { return 1ULL << __lane_id(); }
HEDDLE_DEVICE unsigned long long __lanemask_lt() { return __lanemask_eq() - 1; }
HEDDLE_DEVICE unsigned long long __lanemask_gt() {
  return (~1UL << __lane_id()) & (~0UL >> (64 - __heddle_warp_size()));
}

HEDDLE_DEVICE unsigned long long __ballot(int vote) { return __heddle_ballot(__heddle::kActiveLanes, vote != 0); }
HEDDLE_DEVICE unsigned long long __ballot64(int vote) { return __ballot(vote); }
HEDDLE_DEVICE unsigned long long __activemask() { return __ballot(1); }
HEDDLE_DEVICE int __any(int vote) { return __ballot(vote) != 0; }
HEDDLE_DEVICE int __all(int vote) { return __ballot(!vote) == 0; }

// As in ROCm, these are overloads and not templates, so small integers are promoted and programs can add their own
// types.
#define HEDDLE_SHUFFLE(name, shuffle, Selector, T)                            \
  HEDDLE_DEVICE T name(T value, Selector selector, int width = warpSize) {    \
    return __heddle::shuffle(__heddle::kActiveLanes, value, selector, width); \
  }
#define HEDDLE_SHUFFLES(T)                               \
  HEDDLE_SHUFFLE(__shfl, shuffle_index, int, T)          \
  HEDDLE_SHUFFLE(__shfl_up, shuffle_up, unsigned, T)     \
  HEDDLE_SHUFFLE(__shfl_down, shuffle_down, unsigned, T) \
  HEDDLE_SHUFFLE(__shfl_xor, shuffle_xor, int, T)
HEDDLE_SHUFFLES(int)
HEDDLE_SHUFFLES(unsigned)
HEDDLE_SHUFFLES(long)
HEDDLE_SHUFFLES(unsigned long)
HEDDLE_SHUFFLES(long long)
HEDDLE_SHUFFLES(unsigned long long)
HEDDLE_SHUFFLES(float)
HEDDLE_SHUFFLES(double)

#ifndef HIP_DISABLE_WARP_SYNC_BUILTINS

namespace __heddle {

// A full 32-bit mask comes from code written for CUDA, and means the whole warp whatever its size.
template <class Mask>
HEDDLE_DEVICE Lanes lanes_of(Mask mask) {
  if (sizeof(Mask) > 4) return static_cast<Lanes>(mask);
  const unsigned low = static_cast<unsigned>(mask);
  return low == ~0U ? ~0ULL : low;
}

}  // namespace __heddle

HEDDLE_DEVICE void __syncwarp() { __heddle_warp_barrier(~0ULL); }

template <class Mask>
HEDDLE_DEVICE void __syncwarp(Mask mask) {
  __heddle_warp_barrier(__heddle::lanes_of(mask));
}

template <class Mask>
HEDDLE_DEVICE unsigned long long __ballot_sync(Mask mask, int vote) {
  return __heddle_ballot(__heddle::lanes_of(mask), vote != 0);
}

template <class Mask>
HEDDLE_DEVICE int __any_sync(Mask mask, int vote) {
  return ::__ballot_sync(mask, vote) != 0;
}

template <class Mask>
HEDDLE_DEVICE int __all_sync(Mask mask, int vote) {
  return ::__ballot_sync(mask, !vote) == 0;
}

#define HEDDLE_SHUFFLE_SYNC(name, shuffle, Selector)                                  \
  template <class Mask, class T>                                                      \
  HEDDLE_DEVICE T name(Mask mask, T value, Selector selector, int width = warpSize) { \
    return __heddle::shuffle(__heddle::lanes_of(mask), value, selector, width);       \
  }
HEDDLE_SHUFFLE_SYNC(__shfl_sync, shuffle_index, int)
HEDDLE_SHUFFLE_SYNC(__shfl_up_sync, shuffle_up, unsigned)
HEDDLE_SHUFFLE_SYNC(__shfl_down_sync, shuffle_down, unsigned)
HEDDLE_SHUFFLE_SYNC(__shfl_xor_sync, shuffle_xor, int)
#undef HEDDLE_SHUFFLE_SYNC

template <class Mask, class T>
HEDDLE_DEVICE unsigned long long __match_any_sync(Mask mask, T value) {
  return __heddle::match(__heddle::lanes_of(mask), value);
}

template <class Mask, class T>
HEDDLE_DEVICE unsigned long long __match_all_sync(Mask mask, T value, int* all_match) {
  const __heddle::Lanes everyone = __heddle::participants(__heddle::lanes_of(mask));
  const T first = __heddle::shuffle(everyone, value, __builtin_ctzll(everyone));
  *all_match = ::__all_sync(everyone, __heddle::words_of(value).equals(__heddle::words_of(first)));
  return *all_match ? everyone : 0;
}

template <class T>
HEDDLE_DEVICE unsigned long long __match_any(T value) {
  return ::__match_any_sync(__heddle::kActiveLanes, value);
}

template <class T>
HEDDLE_DEVICE unsigned long long __match_all(T value, int* all_match) {
  return ::__match_all_sync(__heddle::kActiveLanes, value, all_match);
}

#define HEDDLE_REDUCE_SYNC(name, combined)                                                            \
  template <class Mask, class T>                                                                      \
  HEDDLE_DEVICE T name(Mask mask, T value) {                                                          \
    return __heddle::reduce(__heddle::lanes_of(mask), value, [](T a, T b) -> T { return combined; }); \
  }
HEDDLE_REDUCE_SYNC(__reduce_add_sync, a + b)
HEDDLE_REDUCE_SYNC(__reduce_min_sync, b < a ? b : a)
HEDDLE_REDUCE_SYNC(__reduce_max_sync, a < b ? b : a)
HEDDLE_REDUCE_SYNC(__reduce_and_sync, (a & b))
HEDDLE_REDUCE_SYNC(__reduce_or_sync, a | b)
HEDDLE_REDUCE_SYNC(__reduce_xor_sync, a ^ b)
#undef HEDDLE_REDUCE_SYNC

#endif
