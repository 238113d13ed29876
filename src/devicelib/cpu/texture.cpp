// Texture sampling on a CPU, by the rules of GPUs.
#include "devicelib/common/real.h"
#include "devicelib/cpu/texel.h"

using namespace heddle::cpu;
using namespace heddle::devicelib;

namespace {

/// The linear value of each 8-bit sRGB code.
struct SrgbTable {
  constexpr SrgbTable() {
    for (int code = 0; code < 256; ++code) {
      const double encoded = code / 255.0;
      const double base = (encoded + 0.055) / 1.055;
      double root = 1;  // Newton's method for base^(2/5).
      for (int step = 0; step < 20; ++step) root = (4 * root + base * base / (root * root * root * root)) / 5;
      linear[code] = static_cast<float>(encoded <= 0.04045 ? encoded / 12.92 : base * base * root);
    }
  }
  float linear[256] = {};
};
constexpr SrgbTable kSrgb;

uint32_t half_to_float_bits(uint32_t half) {
  const uint32_t shifted = (half & 0x7fff) << 13;
  const uint32_t unsigned_bits =
      (half & 0x7c00) == 0x7c00 ? shifted | bits_of(kInfinity) : bits_of(from_bits<float>(shifted) * 0x1p112F);
  return unsigned_bits | (half & 0x8000) << 16;
}

/// Channel `channel` of a texel with 8 or 16 bits to each, as the 32 bits that the caller gets.
uint32_t widen(int type, const TextureDescriptor& image, const __heddle_texel& raw, uint32_t channel) {
  const uint32_t bits = 8 * image.channel_bytes;
  const uint32_t start = channel * bits;
  const uint32_t at_top = (start < 32 ? raw.x : raw.y) << (32 - bits - start % 32);
  const bool is_signed = image.kind == TexelKind::signed_integer;
  const int32_t value = is_signed ? static_cast<int32_t>(at_top) >> (32 - bits) : at_top >> (32 - bits);
  if (type != __heddle_texel_float) return value;
  if (image.kind == TexelKind::floating) return half_to_float_bits(value);
  if (image.normalized_read == 0) return value;
  if (image.srgb != 0 && bits == 8 && !is_signed && channel < 3) return bits_of(kSrgb.linear[value]);
  const float normalized = static_cast<float>(value) / static_cast<float>((1 << (is_signed ? bits - 1 : bits)) - 1);
  return bits_of(normalized < -1 ? -1.0F : normalized);
}

__heddle_texel load_texel(int type, const TextureDescriptor& image, uint32_t x, uint32_t y, uint32_t z) {
  const uint32_t bytes = texel_bytes(image);
  const __heddle_texel raw = load_bytes(row_of(image, y, z) + uint64_t{x} * bytes, bytes);
  if (image.channel_bytes == 4) return raw;
  return {widen(type, image, raw, 0), widen(type, image, raw, 1), widen(type, image, raw, 2),
          widen(type, image, raw, 3)};
}

/// Where a coordinate falls along one axis: on texel `first`, or `weight` of the way from it to the next.
struct Position {
  int32_t first = 0;
  float weight = 0;
};

Position position_along(const TextureDescriptor& image, int axis, float x, bool between_texels) {
  const auto size = static_cast<int32_t>(image.size[axis]);
  const auto extent = static_cast<float>(size);
  const bool is_mirrored = image.addressing[axis] == TexelAddressing::mirror;
  if (image.normalized_coordinates != 0) {
    if (image.addressing[axis] == TexelAddressing::wrap) {
      x -= __builtin_floorf(x);
    } else if (is_mirrored) {
      x -= 2 * __builtin_rintf(x / 2);  // The sign stays: an edge belongs to the texel after it, before reflection.
    }
    x *= extent;
  }
  x = clamp(x == x ? x : 0, is_mirrored ? -extent : -1.0F, extent + 1);
  if (!between_texels) {
    const auto index = static_cast<int32_t>(__builtin_floorf(x));
    // A coordinate just below a whole number of repeats may have rounded up to it.
    return {image.addressing[axis] == TexelAddressing::wrap && index == size ? size - 1 : index, 0};
  }
  // Texture units hold the position in fixed point, with 8 bits after the point.
  const int32_t fixed = static_cast<int32_t>(__builtin_rintf(x * 256)) - 128;
  return {fixed >> 8, static_cast<float>(fixed & 255) / 256};
}

/// The texel that stands for `index`, which may be outside. Notes in `in_border` if none does.
uint32_t resolve(const TextureDescriptor& image, int axis, int32_t index, bool& in_border) {
  const auto last = static_cast<int32_t>(image.size[axis]) - 1;
  if (image.addressing[axis] == TexelAddressing::wrap) return index < 0 ? last : index > last ? 0 : index;
  if (image.addressing[axis] == TexelAddressing::mirror && index < 0) index = -1 - index;
  const int32_t nearest = clamp(index, 0, last);
  in_border |= image.addressing[axis] == TexelAddressing::border && nearest != index;
  return nearest;
}

uint32_t border_bits(int type, float value) {
  return type == __heddle_texel_float ? bits_of(value) : static_cast<int32_t>(value);
}

__heddle_texel texel_or_border(int shape, int type, const TextureDescriptor& image, int32_t i, int32_t j, int32_t k) {
  bool in_border = false;
  const uint32_t x = resolve(image, 0, i, in_border);
  const uint32_t y = dimensions_of(shape) >= 2 ? resolve(image, 1, j, in_border) : 0;
  const uint32_t z = dimensions_of(shape) == 3 ? resolve(image, 2, k, in_border) : k;
  const __heddle_texel texel = load_texel(type, image, x, y, z);
  const auto choose = [&](uint32_t own, int channel) {
    const uint32_t border = border_bits(type, image.border[channel]);
    return in_border ? border : own;
  };
  return {choose(texel.x, 0), choose(texel.y, 1), choose(texel.z, 2), choose(texel.w, 3)};
}

uint32_t add_weighted(uint32_t sum, float weight, uint32_t value) {
  return bits_of(from_bits<float>(sum) + weight * from_bits<float>(value));
}

}  // namespace

__heddle_texel __heddle_texture_fetch(int type, unsigned long long texture, int index) {
  const TextureDescriptor& image = descriptor_of(texture);
  return static_cast<uint32_t>(index) < image.size[0] ? load_texel(type, image, index, 0, 0) : __heddle_texel{};
}

// One loop serves both filters, and keeps a single copy of the loading code.
__heddle_texel __heddle_texture_sample(int shape, int type, unsigned long long texture, float x, float y, float z,
                                       int layer) {
  const TextureDescriptor& image = descriptor_of(texture);
  const int dimensions = dimensions_of(shape);
  const bool linear = type == __heddle_texel_float && image.linear_filter != 0;
  const Position u = position_along(image, 0, x, linear);
  const Position v = dimensions >= 2 ? position_along(image, 1, y, linear) : Position{};
  Position w = dimensions == 3 ? position_along(image, 2, z, linear) : Position{};
  if (is_layered(shape)) w.first = static_cast<int32_t>(clamp<uint32_t>(layer, 0, image.layers - 1));

  __heddle_texel sum = {};
#pragma nounroll
  for (int corner = 0; corner < 1 << dimensions; ++corner) {
    const int di = corner & 1;
    const int dj = corner >> 1 & 1;
    const int dk = corner >> 2;
    const __heddle_texel texel = texel_or_border(shape, type, image, u.first + di, v.first + dj, w.first + dk);
    if (!linear) return texel;
    const auto share = [](Position p, int next) { return next != 0 ? p.weight : 1 - p.weight; };
    const float weight = share(u, di) * share(v, dj) * share(w, dk);
    sum = {add_weighted(sum.x, weight, texel.x), add_weighted(sum.y, weight, texel.y),
           add_weighted(sum.z, weight, texel.z), add_weighted(sum.w, weight, texel.w)};
  }
  return sum;
}

unsigned long long __heddle_texture_first_level(unsigned long long handle) {
  const bool is_table = __builtin_expect(handle >> 63 != 0, false);
  return is_table ? *reinterpret_cast<const unsigned long long*>(handle << 1 >> 1) : handle;
}

__heddle_texel __heddle_texture_gather(int type, unsigned long long texture, float x, float y, int channel) {
  const TextureDescriptor& image = descriptor_of(texture);
  const int32_t i = position_along(image, 0, x, true).first;
  const int32_t j = position_along(image, 1, y, true).first;
  __heddle_texel gathered = {};
#pragma nounroll
  for (int corner = 0; corner < 4; ++corner) {
    const __heddle_texel texel =
        texel_or_border(__heddle_image_2d, type, image, i + ((corner + 1) >> 1 & 1), j + (corner < 2 ? 1 : 0), 0);
    const uint32_t value = channel == 1 ? texel.y : channel == 2 ? texel.z : channel == 3 ? texel.w : texel.x;
    gathered = {gathered.y, gathered.z, gathered.w, value};
  }
  return gathered;
}
