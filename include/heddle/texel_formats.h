// How a texel's channels are stored, and what numbers they stand for. The device library and SYCL's images share this.
//
// On a CPU this code is inlined at each use and vectorised. The format is the same in every lane, so branches on it are
// cheap, while each load of a texel is a gather.
#pragma once

#include <heddle/qualifiers.h>
#include <heddle/rounding.h>

namespace __heddle {

enum class ChannelKind : unsigned { signed_integer, unsigned_integer, floating };

struct ChannelFormat {
  unsigned bytes;  // 1, 2 or 4.
  ChannelKind kind;
};

/// Holds either a texel's bytes as they lie in memory, padded with zeros, or the bits of four 32-bit channels.
struct TexelWords {
  unsigned x, y, z, w;
};

/// Loads by memcpy, because a texel may have been written as any type, and a row pitch may leave it unaligned.
template <class T>
HEDDLE_HOST_DEVICE unsigned load_part(const unsigned char* address) {
  T part;
  __builtin_memcpy(&part, address, sizeof part);
  return part;
}

/// `bytes` is 1, 2, 4, 8 or 16.
HEDDLE_HOST_DEVICE TexelWords load_texel(const unsigned char* address, unsigned bytes) {
  if (bytes == 1) return {*address, 0, 0, 0};
  if (bytes == 2) return {load_part<unsigned short>(address), 0, 0, 0};
  TexelWords loaded = {load_part<unsigned>(address), 0, 0, 0};
  if (bytes >= 8) loaded.y = load_part<unsigned>(address + 4);
  if (bytes == 16) {
    loaded.z = load_part<unsigned>(address + 8);
    loaded.w = load_part<unsigned>(address + 12);
  }
  return loaded;
}

/// Extracts one channel from a texel with 8-bit or 16-bit channels, and extends it to 32 bits.
HEDDLE_HOST_DEVICE int narrow_channel(ChannelFormat format, const TexelWords& stored, unsigned channel) {
  const unsigned bits = 8 * format.bytes;
  const unsigned start = channel * bits;
  const unsigned at_top = (start < 32 ? stored.x : stored.y) << (32 - bits - start % 32);
  return format.kind == ChannelKind::signed_integer ? static_cast<int>(at_top) >> (32 - bits)
                                                    : static_cast<int>(at_top >> (32 - bits));
}

/// Converts a half's bits to a float. It uses no half instruction, and no subnormal float, which the program may have
/// asked to flush to zero.
HEDDLE_HOST_DEVICE float half_channel_to_float(unsigned half) {
  constexpr float kSmallestNormal = 1.0F / (1 << 14);
  // Adding 224 maps a half's largest exponent to a float's, so infinities and NaNs survive. The product then corrects
  // the bias of all other numbers.
  const float as_normal = bit_cast<float>(((half & 0x7fff) << 13) + (224 << 23)) * 0x1p-112F;
  // A subnormal half has no implicit leading 1, and this removes it. For any other half the result is at least
  // `as_normal`, so the smaller of the two is always right.
  const float as_subnormal = 2 * as_normal - kSmallestNormal;
  return bit_cast<float>(bit_cast<unsigned>(as_subnormal < as_normal ? as_subnormal : as_normal) | (half & 0x8000)
                                                                                                       << 16);
}

/// The integer that stands for 1 in a normalized channel.
HEDDLE_HOST_DEVICE float largest_value(ChannelFormat format) {
  return static_cast<float>(~0U >> (32 - 8 * format.bytes + (format.kind == ChannelKind::signed_integer ? 1 : 0)));
}

/// An integer channel's value as a number in [0, 1], or in [-1, 1] if it is signed.
HEDDLE_HOST_DEVICE float to_normalized(ChannelFormat format, float value) {
  const float normalized = value / largest_value(format);
  return normalized < -1 ? -1.0F : normalized;
}

/// The inverse of to_normalized. It clamps `value` to the range, and returns a whole number.
HEDDLE_HOST_DEVICE float from_normalized(ChannelFormat format, float value) {
  const float lowest = format.kind == ChannelKind::signed_integer ? -1.0F : 0.0F;
  return __builtin_rintf(__builtin_fminf(__builtin_fmaxf(value, lowest), 1.0F) * largest_value(format));
}

}  // namespace __heddle
