// The encodings of floating-point numbers of 8 bits and fewer.
#pragma once

#include <heddle/qualifiers.h>
#include <heddle/rounding.h>

namespace __heddle {

struct Fp8Format {
  /// Named by their exponent and fraction bits. The first four have the numbers of __hip_fp8_interpretation_t. The FNUZ
  /// formats have one zero, one NaN and no infinity. The last three have neither NaN nor infinity.
  enum Name { e4m3, e5m2, e4m3_fnuz, e5m2_fnuz, e2m3, e3m2, e2m1 };

  HEDDLE_HOST_DEVICE explicit Fp8Format(int name)
      : is_fnuz(name == e4m3_fnuz || name == e5m2_fnuz),
        has_infinity(name == e5m2),
        width(name == e2m1   ? 4
              : name >= e2m3 ? 6
                             : 8),
        fraction_bits(name == e2m1 ? 1 : 3 - name % 2),
        bias((1U << (width - fraction_bits - 2)) - 1 + is_fnuz),
        largest(has_infinity   ? 0x7b
                : name == e4m3 ? 0x7e
                               : sign_bit() - 1) {}

  HEDDLE_HOST_DEVICE unsigned sign_bit() const { return 1U << (width - 1); }

  /// The spacing of the subnormal numbers.
  HEDDLE_HOST_DEVICE float unit() const { return bit_cast<float>((128 - bias - fraction_bits) << 23); }

  HEDDLE_HOST_DEVICE unsigned encode(float x, bool saturate) const {
    constexpr unsigned kInfinity = 0x7f800000;
    const unsigned sign = bit_cast<unsigned>(x) >> 31 << (width - 1);
    const unsigned bits = bit_cast<unsigned>(x) & 0x7fffffff;
    const unsigned nan = is_fnuz ? 0x80 : sign | (sign_bit() - 1);
    const unsigned overflow = has_infinity ? sign | 0x7c : nan;
    if (bits >= kInfinity) return bits == kInfinity ? overflow : nan;

    const unsigned dropped = 23 - fraction_bits;
    const unsigned rounded = (bits + (1U << (dropped - 1)) - 1 + (bits >> dropped & 1)) >> dropped;
    const unsigned code = bits < (128 - bias) << 23
                              ? static_cast<unsigned>(__builtin_rintf(bit_cast<float>(bits) / unit()))
                              : rounded - ((127 - bias) << fraction_bits);
    if (code > largest) return saturate ? sign | largest : overflow;
    return is_fnuz && code == 0 ? 0 : sign | code;
  }

  /// Decodes the low bits of `field`.
  HEDDLE_HOST_DEVICE float decode(unsigned field) const {
    const unsigned code = field & (sign_bit() - 1);
    const bool is_negative = (field & sign_bit()) != 0;
    float size = code >> fraction_bits == 0 ? static_cast<float>(code) * unit()
                                            : bit_cast<float>((code << (23 - fraction_bits)) + ((127 - bias) << 23));
    if (code > largest || (is_fnuz && is_negative && code == 0))
      size = has_infinity && code == 0x7c ? __builtin_inff() : __builtin_nanf("");
    return is_negative ? -size : size;
  }

  bool is_fnuz;
  bool has_infinity;
  unsigned width;
  unsigned fraction_bits;
  unsigned bias;
  unsigned largest;
};

}  // namespace __heddle
