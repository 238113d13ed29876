#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "core/backend/image.h"
#include "core/image/texel.h"

namespace heddle {

class Device;
struct Allocation;
struct ImageLimits;

bool fits(const ImageShape& shape, const ImageLimits& limits);

/// Texels on one device. Commands and textures keep it alive. Make it with std::make_shared.
class Image {
 public:
  /// Throws invalid_value for a shape that is malformed or beyond the device's limits, and out_of_memory.
  Image(Device& device, const ImageShape& shape);

  Device& device() const { return device_; }
  const ImageShape& shape() const { return shape_; }

  /// The back end's image, or null if the texels lie in memory(), which the registry does not list.
  backend::Image* opaque() const { return opaque_.get(); }
  const std::shared_ptr<const Allocation>& memory() const { return memory_; }
  size_t row_pitch() const { return row_pitch_; }
  size_t slice_pitch() const { return slice_pitch_; }

 private:
  Device& device_;
  const ImageShape shape_;
  std::unique_ptr<backend::Image> opaque_;
  std::shared_ptr<const Allocation> memory_;
  size_t row_pitch_ = 0;
  size_t slice_pitch_ = 0;
};

/// A view through which kernels read an image or memory, or, as a surface, read and write an image. It keeps its
/// source alive. Kernels hold no references, so synchronise before dropping it.
///
/// The factories throw invalid_value for a format that cannot be sampled, linear filtering of what is read as
/// integers, and memory that is unknown, misaligned, too small or beyond the device's limits.
class Texture {
 public:
  static std::shared_ptr<Texture> over_image(std::shared_ptr<Image> image, const Sampler& sampler);

  /// Linear memory if the shape has only a width, and then the filter is ignored. Pitched if it has a height too.
  static std::shared_ptr<Texture> over_memory(Device& device, const void* address, const ImageShape& shape,
                                              size_t row_pitch, const Sampler& sampler);

  static std::shared_ptr<Texture> surface(std::shared_ptr<Image> image);

  Device& device() const { return device_; }

  /// The value that kernels receive. It is unique among the live textures of one device.
  uint64_t handle() const { return view_->handle(); }

 private:
  Texture(Device& device, std::shared_ptr<const void> owner, const backend::TextureSource& source,
          const Sampler* sampler);

  Device& device_;
  const std::shared_ptr<const void> owner_;
  const std::unique_ptr<backend::Texture> view_;
};

}  // namespace heddle
