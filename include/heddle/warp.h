// Warp operations on values of any type, built on the primitives. `lanes` is as in primitives.h.
#pragma once

#include <heddle/primitives.h>
#include <heddle/qualifiers.h>

namespace __heddle {

using Lanes = unsigned long long;
constexpr Lanes kActiveLanes = 0;

// A value as 32-bit words. It is a recursive struct because an array and a loop could leave the words in memory.
template <unsigned count>
struct Words {
  Words<count / 2> front;
  Words<count - count / 2> back;
  HEDDLE_DEVICE void shuffle(Lanes lanes, unsigned source) {
    front.shuffle(lanes, source);
    back.shuffle(lanes, source);
  }
  HEDDLE_DEVICE bool equals(const Words& other) const { return front.equals(other.front) && back.equals(other.back); }
};

template <>
struct Words<1> {
  unsigned word;
  HEDDLE_DEVICE void shuffle(Lanes lanes, unsigned source) { word = __heddle_shuffle(lanes, word, source); }
  HEDDLE_DEVICE bool equals(const Words& other) const { return word == other.word; }
};

template <class T>
HEDDLE_DEVICE Words<(sizeof(T) + 3) / 4> words_of(const T& value) {
  Words<(sizeof(T) + 3) / 4> words = {};
  __builtin_memcpy(&words, &value, sizeof(T));
  return words;
}

template <class T>
HEDDLE_DEVICE T shuffle(Lanes lanes, T value, unsigned source) {
  auto words = __heddle::words_of(value);
  words.shuffle(lanes, source);
  __builtin_memcpy(static_cast<void*>(&value), &words, sizeof(T));
  return value;
}

// These four shuffles divide the warp into segments of `width` lanes. A lane whose source lies outside its segment
// keeps its own value.
template <class T>
HEDDLE_DEVICE T shuffle_index(Lanes lanes, T value, unsigned index, unsigned width) {
  return __heddle::shuffle(lanes, value, (__heddle_lane_id() & ~(width - 1)) | (index & (width - 1)));
}

template <class T>
HEDDLE_DEVICE T shuffle_up(Lanes lanes, T value, unsigned delta, unsigned width) {
  const unsigned lane = __heddle_lane_id();
  return __heddle::shuffle(lanes, value, delta <= (lane & (width - 1)) ? lane - delta : lane);
}

template <class T>
HEDDLE_DEVICE T shuffle_down(Lanes lanes, T value, unsigned delta, unsigned width) {
  const unsigned lane = __heddle_lane_id();
  return __heddle::shuffle(lanes, value, delta <= (~lane & (width - 1)) ? lane + delta : lane);
}

// As on GPUs, shuffle_xor may also read from an earlier segment.
template <class T>
HEDDLE_DEVICE T shuffle_xor(Lanes lanes, T value, unsigned flip, unsigned width) {
  const unsigned lane = __heddle_lane_id();
  return __heddle::shuffle(lanes, value, (lane ^ flip) <= (lane | (width - 1)) ? lane ^ flip : lane);
}

HEDDLE_DEVICE Lanes participants(Lanes lanes) { return __heddle_ballot(lanes, 1); }

// Returns the mask of the participants whose value has the same bits as this lane's.
template <class T>
HEDDLE_DEVICE Lanes match(Lanes lanes, T value) {
  const Lanes everyone = participants(lanes);
  const auto own = __heddle::words_of(value);
  Lanes peers = 0;
  for (Lanes unmatched = everyone; unmatched != 0;) {
    auto leader = own;
    leader.shuffle(everyone, __builtin_ctzll(unmatched));
    const bool same = own.equals(leader);
    const Lanes group = __heddle_ballot(everyone, same);
    if (same) peers = group;
    unmatched &= ~group;
  }
  return peers;
}

// Combines the participants' values in lane order, and gives the result to each.
template <class T, class Combine>
HEDDLE_DEVICE T reduce(Lanes lanes, T value, Combine combine) {
  const Lanes everyone = participants(lanes);
  T total = __heddle::shuffle(everyone, value, __builtin_ctzll(everyone));
  for (Lanes rest = everyone & (everyone - 1); rest != 0; rest &= rest - 1) {
    total = combine(total, __heddle::shuffle(everyone, value, __builtin_ctzll(rest)));
  }
  return total;
}

}  // namespace __heddle
