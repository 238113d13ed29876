// An image is pitched memory in a buffer. Kernels and the host convert and filter its texels with the same code.
#pragma once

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

/// The first one, two or four channels of a format. Read as floats, signed channels lie between -1 and 1.
struct TexelFormat {
  TexelFormat(image_format whole) : format(whole) {}
  /// Throws errc::feature_not_supported for one that is not of that kind.
  TexelFormat(image_channel_order order, image_channel_type type);

  image_format format;
  int channels = 4;
};

/// Unlike a buffer's, an image's first dimension is the contiguous one.
struct ImageLayout : TexelFormat {
  /// A pitch of 0 means tightly packed. Throws errc::invalid for one that is too small, or a size beyond the limit.
  ImageLayout(TexelFormat texels, const range<3>& extent, const range<2>& pitch);

  static constexpr size_t kMostTexels = 1 << 24;  // Along one axis: floats count no further.

  size_t byte_size() const { return pitches[2] * sizes[2]; }

  bool contains(const int4& at) const {
    return unsigned(at[0]) < unsigned(sizes[0]) && unsigned(at[1]) < unsigned(sizes[1]) &&
           unsigned(at[2]) < unsigned(sizes[2]);
  }

  /// Outside the image it is 0. A channel that the format lacks is 0 too, except for alpha, which is 1.
  template <class T>
  vec<T, 4> read(const unsigned char* memory, const int4& at) const {
    if (!contains(at)) return vec<T, 4>(T(0), T(0), T(0), T(channels != 4));
    return with_channel_type(format, [&](auto channel) {
      using Channel = decltype(channel);
      Channel stored[4] = {};
      copy_channels<Channel>(stored, memory + offset_of(at));
      const auto value = [&](Channel bits) {
        if constexpr (std::is_integral_v<Channel> && !std::is_integral_v<T>)
          return T(sycl::fmax(float(bits) / float(std::numeric_limits<Channel>::max()), -1.0F));
        return T(bits);
      };
      const bool swaps = format == image_format::b8g8r8a8_unorm;
      return vec<T, 4>(value(swaps ? stored[2] : stored[0]), value(stored[1]), value(swaps ? stored[0] : stored[2]),
                       channels == 4 ? value(stored[3]) : T(1));
    });
  }

  /// Outside the image it does nothing. A value beyond the channel's range saturates.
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
          const float within = sycl::fmin(sycl::fmax(float(value), std::is_signed_v<Channel> ? -1.0F : 0.0F), 1.0F);
          return Channel(sycl::rint(within * float(std::numeric_limits<Channel>::max())));
        }
      };
      const bool swaps = format == image_format::b8g8r8a8_unorm;
      const Channel stored[4] = {bits(swaps ? color[2] : color[0]), bits(color[1]), bits(swaps ? color[0] : color[2]),
                                 bits(color[3])};
      copy_channels<Channel>(memory + offset_of(at), stored);
    });
  }

  /// Each size is a constant, so that the texel stays in registers.
  template <class Channel>
  void copy_channels(void* to, const void* from) const {
    if (channels == 4) __builtin_memcpy(to, from, 4 * sizeof(Channel));
    if (channels == 2) __builtin_memcpy(to, from, 2 * sizeof(Channel));
    if (channels == 1) __builtin_memcpy(to, from, sizeof(Channel));
  }

  size_t offset_of(const int4& at) const { return at[0] * pitches[0] + at[1] * pitches[1] + at[2] * pitches[2]; }

  int sizes[3];
  size_t pitches[3];  // In bytes: of a texel, a row and a slice.
};

/// The two texels along one axis that a sample blends, and the second's weight.
struct Taps {
  int low = 0;
  int high = 0;
  float weight = 0;
};

inline Taps find_taps(float coordinate, int size, const image_sampler& sampler) {
  const bool repeats = sampler.addressing == addressing_mode::repeat;
  const bool is_normalized = sampler.coordinate == coordinate_normalization_mode::normalized;
  float position = coordinate;
  const float period = is_normalized ? 1.0F : float(size);
  if (repeats) position -= period * sycl::floor(position / period);
  if (sampler.addressing == addressing_mode::mirrored_repeat) {
    position = sycl::fabs(position - 2 * period * sycl::rint(position / (2 * period)));
  }
  if (is_normalized) position *= float(size);
  const bool blends = sampler.filtering == filtering_mode::linear;
  position = sycl::fmin(sycl::fmax(position - (blends ? 0.5F : 0.0F), -2.0F), float(size));

  const int low = int(sycl::floor(position));
  const auto address = [&](int texel) {
    if (repeats) return (texel + 2 * size) % size;
    return sampler.addressing == addressing_mode::clamp ? texel : sycl::clamp(texel, 0, size - 1);
  };
  return {address(low), address(low + 1), blends ? position - float(low) : 0.0F};
}

/// Integers are never blended.
template <class T, int Dimensions>
vec<T, 4> sample(const ImageLayout& layout, const unsigned char* memory, const image_sampler& sampler,
                 const float4& at) {
  const Taps x = find_taps(at[0], layout.sizes[0], sampler);
  const Taps y = Dimensions > 1 ? find_taps(at[1], layout.sizes[1], sampler) : Taps();
  const Taps z = Dimensions > 2 ? find_taps(at[2], layout.sizes[2], sampler) : Taps();
  if constexpr (!std::is_integral_v<T>) {
    if (sampler.filtering == filtering_mode::linear) {
      float4 sum(0.0F);
      for (int corner = 0; corner < 1 << Dimensions; ++corner) {
        const auto texel = [&](const Taps& taps, int bit) { return (corner & bit) != 0 ? taps.high : taps.low; };
        const auto share = [&](const Taps& taps, int bit) {
          return (corner & bit) != 0 ? taps.weight : 1 - taps.weight;
        };
        sum += layout.read<float>(memory, {texel(x, 1), texel(y, 2), texel(z, 4), 0}) *
               (share(x, 1) * share(y, 2) * share(z, 4));
      }
      return sum.convert<T>();
    }
  }
  return layout.read<T>(memory, {x.low, y.low, z.low, 0});
}

/// Coordinates as a program gives them: a number, or a vec of 2 or 4.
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
