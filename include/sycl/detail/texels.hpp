// Image formats, and the reading, writing and sampling of texels. An image is pitched memory in a buffer, and kernels
// and the host both convert and filter its texels with heddle/sampling.h.
#pragma once

#include <heddle/sampling.h>

#include <algorithm>
#include <limits>
#include <sycl/builtins.hpp>
#include <sycl/range.hpp>
#include <sycl/vec.hpp>

namespace sycl {

enum class image_format {
  r8g8b8a8_unorm,
  r16g16b16a16_unorm,
  r8g8b8a8_sint,
  r16g16b16a16_sint,
  r32b32g32a32_sint,
  r8g8b8a8_uint,
  r16g16b16a16_uint,
  r32b32g32a32_uint,
  r16b16g16a16_sfloat,
  r32g32b32a32_sfloat,
  b8g8r8a8_unorm
};

// SYCL 1.2.1's description of a format.
enum class image_channel_order { a, r, rx, rg, rgx, ra, rgb, rgbx, rgba, argb, bgra, intensity, luminance, abgr };
enum class image_channel_type {
  snorm_int8,
  snorm_int16,
  unorm_int8,
  unorm_int16,
  unorm_short_565,
  unorm_short_555,
  unorm_int_101010,
  signed_int8,
  signed_int16,
  signed_int32,
  unsigned_int8,
  unsigned_int16,
  unsigned_int32,
  fp16,
  fp32
};

enum class addressing_mode { mirrored_repeat, repeat, clamp_to_edge, clamp, none };
enum class filtering_mode { nearest, linear };
enum class coordinate_normalization_mode { normalized, unnormalized };

struct image_sampler {
  addressing_mode addressing;
  coordinate_normalization_mode coordinate;
  filtering_mode filtering;
};

namespace detail {

/// Calls `function` with a value of the type that stores one of the format's channels.
template <class Function>
auto with_channel_type(image_format format, Function function) {
  switch (format) {
    case image_format::r8g8b8a8_sint:
      return function(std::int8_t());
    case image_format::r16g16b16a16_sint:
      return function(std::int16_t());
    case image_format::r32b32g32a32_sint:
      return function(std::int32_t());
    case image_format::r16g16b16a16_unorm:
    case image_format::r16g16b16a16_uint:
      return function(std::uint16_t());
    case image_format::r32b32g32a32_uint:
      return function(std::uint32_t());
    case image_format::r16b16g16a16_sfloat:
      return function(half());
    case image_format::r32g32b32a32_sfloat:
      return function(float());
    default:
      return function(std::uint8_t());
  }
}

template <class Channel>
inline constexpr __heddle::ChannelFormat kChannelFormat = {
    sizeof(Channel), !std::is_integral_v<Channel> ? __heddle::ChannelKind::floating
                     : std::is_signed_v<Channel>  ? __heddle::ChannelKind::signed_integer
                                                  : __heddle::ChannelKind::unsigned_integer};

/// The 32-bit type that holds a channel before it is converted to T.
template <class T>
using WideChannel = std::conditional_t<std::is_integral_v<T>, T, float>;

template <class T>
vec<T, 4> to_color(const __heddle::TexelWords& texel) {
  const auto value = [](unsigned bits) { return T(__heddle::bit_cast<WideChannel<T>>(bits)); };
  return {value(texel.x), value(texel.y), value(texel.z), value(texel.w)};
}

/// Extracts and converts one channel of a stored texel. For 32-bit channels, `word` is the channel's own word.
template <class Wide, class Channel>
Wide read_channel(const __heddle::TexelWords& stored, unsigned channel, unsigned word) {
  constexpr __heddle::ChannelFormat kFormat = kChannelFormat<Channel>;
  if constexpr (sizeof(Channel) < sizeof word) word = unsigned(__heddle::narrow_channel(kFormat, stored, channel));
  if constexpr (std::is_same_v<Channel, half>) {
    return Wide(__heddle::half_channel_to_float(word));
  } else if constexpr (std::is_same_v<Channel, float>) {
    return Wide(__heddle::bit_cast<float>(word));
  } else if constexpr (std::is_integral_v<Wide>) {
    return Wide(word);
  } else {
    return __heddle::to_normalized(kFormat, float(Channel(word)));
  }
}

/// A format with only its first one, two or four channels. When read as floats, signed channels range from -1 to 1.
struct TexelFormat {
  TexelFormat(image_format whole) : format(whole) {}
  /// Throws errc::feature_not_supported for a SYCL 1.2.1 format that cannot be expressed this way.
  TexelFormat(image_channel_order order, image_channel_type type);

  image_format format;
  int channels = 4;
};

/// An image's format, sizes and pitches. Unlike a buffer's, its first dimension is the contiguous one.
struct ImageLayout : TexelFormat {
  /// A pitch of 0 means tightly packed. Throws errc::invalid if a pitch is too small or a size is out of range.
  ImageLayout(TexelFormat texels, const range<3>& extent, const range<2>& pitch);

  static constexpr size_t kMostTexels = 1 << 24;  // Along one axis. A float coordinate is not exact beyond this.

  size_t byte_size() const { return pitches[2] * sizes[2]; }

  bool contains(const int4& at) const {
    return unsigned(at[0]) < unsigned(sizes[0]) && unsigned(at[1]) < unsigned(sizes[1]) &&
           unsigned(at[2]) < unsigned(sizes[2]);
  }

  /// Loads a texel as the bits of four values of type Wide. A channel that the format lacks is 0, except that a missing
  /// alpha is 1. If `in_border` is set, `at` is ignored and the format's own channels are 0.
  template <class Wide>
  __heddle::TexelWords load(const unsigned char* memory, const int4& at, bool in_border) const {
    const unsigned alpha = __heddle::bit_cast<unsigned>(Wide(channels != 4));
    if (in_border) return {0, 0, 0, alpha};
    return with_channel_type(format, [&](auto channel) -> __heddle::TexelWords {
      using Channel = decltype(channel);
      const __heddle::TexelWords stored = __heddle::load_texel(memory + offset_of(at), channels * sizeof(Channel));
      const auto bits = [&](unsigned index, unsigned word) {
        return __heddle::bit_cast<unsigned>(read_channel<Wide, Channel>(stored, index, word));
      };
      const unsigned first = bits(0, stored.x), third = bits(2, stored.z);
      const bool swaps = format == image_format::b8g8r8a8_unorm;
      return {swaps ? third : first, bits(1, stored.y), swaps ? first : third,
              channels == 4 ? bits(3, stored.w) : alpha};
    });
  }

  /// Returns the border colour for coordinates outside the image.
  template <class T>
  vec<T, 4> read(const unsigned char* memory, const int4& at) const {
    return to_color<T>(load<WideChannel<T>>(memory, at, !contains(at)));
  }

  /// Does nothing for coordinates outside the image. A value beyond the channel's range saturates.
  template <class T>
  void write(unsigned char* memory, const int4& at, const vec<T, 4>& color) const {
    if (!contains(at)) return;
    with_channel_type(format, [&](auto channel) {
      using Channel = decltype(channel);
      const auto bits = [](T value) {
        if constexpr (!std::is_integral_v<Channel>) {
          return Channel(value);
        } else if constexpr (std::is_integral_v<T>) {
          using Limits = std::numeric_limits<Channel>;
          return Channel(std::clamp<std::int64_t>(value, Limits::min(), Limits::max()));
        } else {
          return Channel(__heddle::from_normalized(kChannelFormat<Channel>, float(value)));
        }
      };
      const bool swaps = format == image_format::b8g8r8a8_unorm;
      const Channel stored[4] = {bits(swaps ? color[2] : color[0]), bits(color[1]), bits(swaps ? color[0] : color[2]),
                                 bits(color[3])};
      copy_channels<Channel>(memory + offset_of(at), stored);
    });
  }

  /// Each memcpy has a constant size, so that the texel can stay in registers.
  template <class Channel>
  void copy_channels(void* to, const void* from) const {
    if (channels == 4) __builtin_memcpy(to, from, 4 * sizeof(Channel));
    if (channels == 2) __builtin_memcpy(to, from, 2 * sizeof(Channel));
    if (channels == 1) __builtin_memcpy(to, from, sizeof(Channel));
  }

  size_t offset_of(const int4& at) const { return at[0] * pitches[0] + at[1] * pitches[1] + at[2] * pitches[2]; }

  int sizes[3];
  size_t pitches[3];  // Bytes from one texel, row and slice to the next.
};

/// Adapts an image and a sampler to the Image interface of heddle/sampling.h.
template <class Wide>
struct SampledTexels {
  __heddle::Axis axis(int index) const {
    const addressing_mode mode = sampler.addressing;
    return {layout.sizes[index],
            mode == addressing_mode::repeat            ? __heddle::Addressing::wrap
            : mode == addressing_mode::mirrored_repeat ? __heddle::Addressing::mirror
            : mode == addressing_mode::clamp           ? __heddle::Addressing::border
                                                       : __heddle::Addressing::clamp,
            sampler.coordinate == coordinate_normalization_mode::normalized};
  }

  __heddle::TexelWords texel(unsigned x, unsigned y, unsigned z, bool in_border) const {
    return layout.load<Wide>(memory, {int(x), int(y), int(z), 0}, in_border);
  }

  const ImageLayout& layout;
  const unsigned char* memory;
  const image_sampler& sampler;
};

/// Reads through a sampler. Integer channels always use nearest filtering.
template <class T, int Dimensions>
vec<T, 4> sample(const ImageLayout& layout, const unsigned char* memory, const image_sampler& sampler,
                 const float4& at) {
  const bool is_linear = !std::is_integral_v<T> && sampler.filtering == filtering_mode::linear;
  const SampledTexels<WideChannel<T>> image{layout, memory, sampler};
  return to_color<T>(
      __heddle::filter<__heddle::SamplingRules::opencl>(image, Dimensions, is_linear, at[0], at[1], at[2]));
}

/// The type of a program's coordinates: a scalar in 1D, a vec of 2 in 2D, and a vec of 4 in 3D.
template <class T, int Dimensions>
using ImageCoordinates = std::conditional_t<Dimensions == 1, T, vec<T, Dimensions == 2 ? 2 : 4>>;

template <class T, int Dimensions>
vec<T, 4> all_coordinates(const ImageCoordinates<T, Dimensions>& at) {
  if constexpr (Dimensions == 1) {
    return {at, T(0), T(0), T(0)};
  } else {
    return {at[0], at[1], Dimensions == 3 ? at[Dimensions - 1] : T(0), T(0)};
  }
}

}  // namespace detail
}  // namespace sycl
