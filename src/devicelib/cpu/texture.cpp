// Texture sampling on a CPU, by the rules of GPUs.
#include "devicelib/common/real.h"
#include "devicelib/cpu/texel.h"

using namespace __heddle;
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

constexpr SamplingRules kRules = SamplingRules::texture_unit;

/// A texture whose channels are read as `type`. It is the Image that sampling.h asks for.
struct Texture {
  Axis axis(int index) const {
    return {static_cast<int>(image.size[index]), image.addressing[index], image.normalized_coordinates != 0};
  }

  /// Converts one channel of a texel with 8-bit or 16-bit channels to the 32 bits that the caller gets.
  uint32_t widen(const TexelWords& stored, uint32_t channel) const {
    const ChannelFormat format = image.channel;
    const int32_t value = narrow_channel(format, stored, channel);
    if (type != __heddle_texel_float) return value;
    if (format.kind == ChannelKind::floating) return bits_of(half_channel_to_float(value));
    if (image.normalized_read == 0) return value;
    if (image.srgb != 0 && format.bytes == 1 && format.kind == ChannelKind::unsigned_integer && channel < 3)
      return bits_of(kSrgb.linear[value]);
    return bits_of(to_normalized(format, static_cast<float>(value)));
  }

  TexelWords load(uint32_t x, uint32_t y, uint32_t z) const {
    const uint32_t bytes = texel_bytes(image);
    const TexelWords stored = load_texel(row_of(image, y, z) + uint64_t{x} * bytes, bytes);
    if (image.channel.bytes == 4) return stored;
    return {widen(stored, 0), widen(stored, 1), widen(stored, 2), widen(stored, 3)};
  }

  TexelWords texel(uint32_t x, uint32_t y, uint32_t z, bool in_border) const {
    const TexelWords loaded = load(x, y, z);
    const auto choose = [&](uint32_t own, int channel) {
      const float value = image.border[channel];
      const uint32_t border = type == __heddle_texel_float ? bits_of(value) : static_cast<int32_t>(value);
      return in_border ? border : own;
    };
    return {choose(loaded.x, 0), choose(loaded.y, 1), choose(loaded.z, 2), choose(loaded.w, 3)};
  }

  const TextureDescriptor& image;
  int type;
};

}  // namespace

__heddle_texel __heddle_texture_fetch(int type, unsigned long long texture, int index) {
  const TextureDescriptor& image = descriptor_of(texture);
  if (static_cast<uint32_t>(index) >= image.size[0]) return {};
  return to_primitive(Texture{image, type}.load(index, 0, 0));
}

__heddle_texel __heddle_texture_sample(int shape, int type, unsigned long long texture, float x, float y, float z,
                                       int layer) {
  const TextureDescriptor& image = descriptor_of(texture);
  const bool is_linear = type == __heddle_texel_float && image.linear_filter != 0;
  layer = is_layered(shape) ? static_cast<int>(clamp<uint32_t>(layer, 0, image.layers - 1)) : 0;
  return to_primitive(filter<kRules>(Texture{image, type}, dimensions_of(shape), is_linear, x, y, z, layer));
}

unsigned long long __heddle_texture_first_level(unsigned long long handle) {
  const bool is_table = __builtin_expect(handle >> 63 != 0, false);
  return is_table ? *reinterpret_cast<const unsigned long long*>(handle << 1 >> 1) : handle;
}

__heddle_texel __heddle_texture_gather(int type, unsigned long long texture, float x, float y, int channel) {
  const Texture image{descriptor_of(texture), type};
  const int32_t i = position_along<kRules>(image.axis(0), x, true).first;
  const int32_t j = position_along<kRules>(image.axis(1), y, true).first;
  __heddle_texel gathered = {};
#pragma nounroll
  for (int corner = 0; corner < 4; ++corner) {
    const TexelWords texel = texel_at(image, 2, i + ((corner + 1) >> 1 & 1), j + (corner < 2 ? 1 : 0), 0);
    const uint32_t value = channel == 1 ? texel.y : channel == 2 ? texel.z : channel == 3 ? texel.w : texel.x;
    gathered = {gathered.y, gathered.z, gathered.w, value};
  }
  return gathered;
}
