// What textures and surfaces share on a CPU: finding a texel's bytes, and loading them.
//
// All of this is inlined at each use and run across SIMD lanes. The descriptor is the same in every lane, so branches
// on it are cheap, while each load of a texel is a gather.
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

inline uint32_t texel_bytes(const TextureDescriptor& image) { return image.channels * image.channel_bytes; }

/// `z` is a slice or a layer. Rows are far shorter than 4 GiB, and saying so keeps the lanes' products narrow.
inline unsigned char* row_of(const TextureDescriptor& image, uint32_t y, uint32_t z) {
  return image.data + z * image.slice_pitch + uint64_t{y} * static_cast<uint32_t>(image.row_pitch);
}

// Texels may have been written as any type.
using HalfWord [[gnu::may_alias]] = uint16_t;
using Word [[gnu::may_alias]] = uint32_t;

/// 1, 2, 4, 8 or 16 bytes, followed by zeros.
inline __heddle_texel load_bytes(const unsigned char* address, uint32_t bytes) {
  if (bytes == 1) return {*address, 0, 0, 0};
  if (bytes == 2) return {*reinterpret_cast<const HalfWord*>(address), 0, 0, 0};
  const auto* words = reinterpret_cast<const Word*>(address);
  __heddle_texel loaded = {words[0], 0, 0, 0};
  if (bytes >= 8) loaded.y = words[1];
  if (bytes == 16) {
    loaded.z = words[2];
    loaded.w = words[3];
  }
  return loaded;
}

}  // namespace heddle::cpu
