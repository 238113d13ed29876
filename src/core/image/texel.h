// Texel formats, image shapes and samplers.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "core/geometry.h"

namespace heddle {

enum class ChannelKind : uint8_t { signed_integer, unsigned_integer, floating };

/// Any number of channels of any size can be stored and copied. Give a packed format as one unsigned channel.
struct TexelFormat {
  uint32_t channels = 1;
  uint32_t channel_bytes = 1;
  ChannelKind kind = ChannelKind::unsigned_integer;

  size_t bytes() const { return size_t{channels} * channel_bytes; }

  /// Whether textures and surfaces can use it.
  bool can_be_sampled() const {
    const auto is_small_power = [](uint32_t value) { return value == 1 || value == 2 || value == 4; };
    return is_small_power(channels) && is_small_power(channel_bytes) &&
           (kind != ChannelKind::floating || channel_bytes > 1);
  }
};

/// Sizes are in texels, and 0 for a dimension that the image lacks. No image has both depth and layers.
struct ImageShape {
  TexelFormat format;
  size_t width = 0;
  size_t height = 0;
  size_t depth = 0;
  size_t layers = 0;

  /// The whole image as a copy sees it. Layers lie along z, in a 1D layered image too.
  Extent extent() const {
    return {width * format.bytes(), std::max<size_t>(height, 1), std::max<size_t>({depth, layers, 1})};
  }
};

enum class Addressing : uint8_t { wrap, clamp, mirror, border };

struct Sampler {
  std::array<Addressing, 3> addressing{Addressing::clamp, Addressing::clamp, Addressing::clamp};
  bool normalized_coordinates = false;  // If false, the core turns wrap and mirror into clamp.
  bool normalized_read = false;         // Integers of 8 and 16 bits are read as floats in [0, 1] or [-1, 1].
  bool linear_filter = false;
  bool srgb = false;
  std::array<float, 4> border{};
};

}  // namespace heddle
