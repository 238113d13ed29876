// Conversions between float and bfloat16, whose bits are the upper half of a float's.
#pragma once

#include <heddle/qualifiers.h>
#include <heddle/rounding.h>

namespace __heddle {

HEDDLE_HOST_DEVICE float bfloat16_to_float(unsigned short bits) {
  return bit_cast<float>(static_cast<unsigned>(bits) << 16);
}

// Sets the quiet bit of a NaN, which would otherwise become an infinity if only its low bits were set.
HEDDLE_HOST_DEVICE unsigned short truncate_to_bfloat16(float x) {
  return static_cast<unsigned short>(bit_cast<unsigned>(x) >> 16 | (x != x ? 0x40 : 0));
}

HEDDLE_HOST_DEVICE unsigned short round_to_bfloat16(float x) {
  const unsigned bits = bit_cast<unsigned>(x);
  return x != x ? truncate_to_bfloat16(x) : static_cast<unsigned short>((bits + 0x7fff + (bits >> 16 & 1)) >> 16);
}

}  // namespace __heddle
