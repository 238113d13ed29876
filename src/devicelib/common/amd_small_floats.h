// What the conversions and the matrix products of gfx950's scaled numbers share.
#pragma once

#include <heddle/fp8_format.h>

#include "devicelib/common/real.h"

namespace heddle::devicelib {

using __heddle::Fp8Format;

/// A scale is a float's exponent field alone. Every value but the highest, which is NaN, is a power of two.
inline float scale_from_exponent(uint32_t biased) {
  return biased == 0xff ? kNan : biased == 0 ? 0x1p-127F : from_biased_exponent<float>(biased);
}

inline float scale_of(float x) { return scale_from_exponent(bits_of(x) >> 23 & 0xff); }

/// Has the `index`th field of `width` bits in its low bits. The field may straddle two words.
inline uint32_t field_of(const uint32_t* words, unsigned width, unsigned index) {
  const unsigned first = width * index;
  return __builtin_elementwise_fshr(words[(first + width - 1) / 32], words[first / 32], first);
}

}  // namespace heddle::devicelib
