// Image addressing and filtering: from coordinates to texels and their weights. It samples HIP's textures on a CPU, and
// SYCL's images on every device.
#pragma once

#include <heddle/texel_formats.h>

namespace __heddle {

enum class Addressing : unsigned { wrap, clamp, mirror, border };

/// The APIs differ in how they round, and in which texel owns an edge.
enum class SamplingRules {
  texture_unit,  // A GPU's hardware, which HIP exposes.
  opencl,        // The formulas of OpenCL's specification, which SYCL has taken over.
};

struct Axis {
  int size;  // In texels.
  Addressing addressing;
  bool is_normalized;  // Coordinates run from 0 to 1. A texture unit wraps and mirrors only such coordinates.
};

/// Where a coordinate falls along one axis: on texel `first`, or `weight` of the way from it to the next.
struct Position {
  int first;
  float weight;
};

/// Converts a coordinate to texels, and reduces it by whole periods if the image wraps or mirrors. A mirrored
/// coordinate ends up between -size and size, still to be reflected.
template <SamplingRules rules>
HEDDLE_HOST_DEVICE float fold(const Axis& axis, float x) {
  if (rules == SamplingRules::texture_unit && !axis.is_normalized) return x;
  const float extent = static_cast<float>(axis.size);
  const float period = axis.is_normalized ? 1.0F : extent;
  if (axis.addressing == Addressing::wrap) {
    x -= period * __builtin_floorf(x / period);
  } else if (axis.addressing == Addressing::mirror) {
    x -= 2 * period * __builtin_rintf(x / (2 * period));
  }
  return axis.is_normalized ? x * extent : x;
}

/// Clamps `x`. A NaN gives `low`.
template <class T>
HEDDLE_HOST_DEVICE T within(T x, T low, T high) {
  x = x > low ? x : low;
  return x < high ? x : high;
}

/// Locates a coordinate on an axis. With `between_texels` it measures from the texels' centres, as a linear filter
/// does.
template <SamplingRules rules>
HEDDLE_HOST_DEVICE Position position_along(const Axis& axis, float x, bool between_texels) {
  const float extent = static_cast<float>(axis.size);
  const bool is_mirrored = axis.addressing == Addressing::mirror;
  x = fold<rules>(axis, x);
  if (rules == SamplingRules::opencl) {
    x = within((is_mirrored ? __builtin_fabsf(x) : x) - (between_texels ? 0.5F : 0.0F), -2.0F, extent);
    const float first = __builtin_floorf(x);
    return {static_cast<int>(first), x - first};
  }
  // On a texture unit, a coordinate on the edge between two texels picks the higher one, before any mirroring.
  x = within(x == x ? x : 0, is_mirrored ? -extent : -1.0F, extent + 1);
  if (!between_texels) {
    const int index = static_cast<int>(__builtin_floorf(x));
    // With wrapping, a coordinate just below a multiple of the period may have been rounded up to `size`.
    return {axis.addressing == Addressing::wrap && index == axis.size ? axis.size - 1 : index, 0};
  }
  // A texture unit holds the position in fixed point, with 8 fractional bits.
  const int fixed = static_cast<int>(__builtin_rintf(x * 256)) - 128;
  return {fixed >> 8, static_cast<float>(fixed & 255) / 256};
}

/// Maps a texel index, which may lie just outside the image, to one inside it by the axis's addressing mode. Sets
/// `in_border` if the border colour applies instead.
HEDDLE_HOST_DEVICE unsigned resolve(const Axis& axis, int index, bool& in_border) {
  const int last = axis.size - 1;
  if (axis.addressing == Addressing::wrap) return static_cast<unsigned>(index < 0 ? last : index > last ? 0 : index);
  if (axis.addressing == Addressing::mirror && index < 0) index = -1 - index;
  const int nearest = within(index, 0, last);
  in_border |= axis.addressing == Addressing::border && nearest != index;
  return static_cast<unsigned>(nearest);
}

/// Reads texel (i, j, k) after addressing. `Image` must have `Axis axis(int) const` and
/// `TexelWords texel(x, y, z, bool in_border) const`, which is given only coordinates inside the image. With fewer than
/// three `dimensions`, `k` is passed on unchanged, so it can select a layer.
template <class Image>
HEDDLE_HOST_DEVICE TexelWords texel_at(const Image& image, int dimensions, int i, int j, int k) {
  bool in_border = false;
  const unsigned x = resolve(image.axis(0), i, in_border);
  const unsigned y = dimensions >= 2 ? resolve(image.axis(1), j, in_border) : 0;
  const unsigned z = dimensions == 3 ? resolve(image.axis(2), k, in_border) : static_cast<unsigned>(k);
  return image.texel(x, y, z, in_border);
}

HEDDLE_HOST_DEVICE float share(const Position& position, int step) {
  return step != 0 ? position.weight : 1 - position.weight;
}

HEDDLE_HOST_DEVICE unsigned add_weighted(unsigned sum, float weight, unsigned value) {
  return bit_cast<unsigned>(bit_cast<float>(sum) + weight * bit_cast<float>(value));
}

/// The nearest texel, or with `is_linear` a blend of the 2, 4 or 8 nearest, whose channels must then be floats.
/// One loop serves both filters, and keeps a single copy of the loading code.
template <SamplingRules rules, class Image>
HEDDLE_HOST_DEVICE TexelWords filter(const Image& image, int dimensions, bool is_linear, float x, float y, float z,
                                     int layer = 0) {
  const Position u = position_along<rules>(image.axis(0), x, is_linear);
  const Position v = dimensions >= 2 ? position_along<rules>(image.axis(1), y, is_linear) : Position{0, 0};
  const Position w = dimensions == 3 ? position_along<rules>(image.axis(2), z, is_linear) : Position{layer, 0};
  TexelWords sum = {};
#pragma GCC unroll 1
  for (int corner = 0; corner < 1 << dimensions; ++corner) {
    const int di = corner & 1;
    const int dj = corner >> 1 & 1;
    const int dk = corner >> 2;
    const TexelWords texel = texel_at(image, dimensions, u.first + di, v.first + dj, w.first + dk);
    if (!is_linear) return texel;
    const float weight = share(u, di) * share(v, dj) * share(w, dk);
    sum = {add_weighted(sum.x, weight, texel.x), add_weighted(sum.y, weight, texel.y),
           add_weighted(sum.z, weight, texel.z), add_weighted(sum.w, weight, texel.w)};
  }
  return sum;
}

}  // namespace __heddle
