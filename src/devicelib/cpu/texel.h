// What textures and surfaces share on a CPU: finding a texel's bytes.
#pragma once

#include <heddle/texture_primitives.h>

#include "abi/cpu_texture.h"

namespace heddle::cpu {

inline const TextureDescriptor& descriptor_of(unsigned long long handle) {
  return *reinterpret_cast<const TextureDescriptor*>(handle);
}

constexpr bool is_layered(int shape) { return shape >= __heddle_image_1d_layered; }

constexpr int dimensions_of(int shape) {
  return 1 + shape - (is_layered(shape) ? __heddle_image_1d_layered : __heddle_image_1d);
}

inline uint32_t texel_bytes(const TextureDescriptor& image) { return image.channels * image.channel.bytes; }

/// The address of a row. `z` is a slice or a layer. Rows are far shorter than 4 GiB, so the cast is safe, and it lets
/// vector code use a 32-bit multiplication.
inline unsigned char* row_of(const TextureDescriptor& image, uint32_t y, uint32_t z) {
  return image.data + z * image.slice_pitch + uint64_t{y} * static_cast<uint32_t>(image.row_pitch);
}

inline __heddle_texel to_primitive(const __heddle::TexelWords& texel) { return {texel.x, texel.y, texel.z, texel.w}; }

}  // namespace heddle::cpu
