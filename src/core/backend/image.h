#pragma once

#include <cstddef>
#include <cstdint>

#include "core/image/texel.h"

namespace heddle::backend {

/// Texels in a layout of the back end's own. It can serve both textures and surfaces.
class Image {
 public:
  virtual ~Image() = default;
};

/// What a texture or surface reads. The core keeps the image or the memory alive for as long as the texture.
struct TextureSource {
  ImageShape shape;
  Image* image = nullptr;  // If null, the texels are at `address`: linear if the shape has no height, else pitched.
  std::byte* address = nullptr;
  size_t row_pitch = 0;
  size_t slice_pitch = 0;
};

/// A texture or a surface.
class Texture {
 public:
  virtual ~Texture() = default;

  /// The value that kernels receive as the texture object. Never 0.
  virtual uint64_t handle() const = 0;
};

}  // namespace heddle::backend
