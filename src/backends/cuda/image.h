#pragma once

#include <memory>

#include "backends/cuda/context.h"

namespace heddle::cuda {

/// One of the driver's arrays.
class Image final : public backend::Image {
 public:
  Image(Context& context, const ImageShape& shape);
  ~Image() override;

  cu::Array array() const { return array_; }

 private:
  Context& context_;
  cu::Array array_ = nullptr;
};

/// As backend::Device::create_texture.
std::unique_ptr<backend::Texture> create_texture(Context& context, const backend::TextureSource& source,
                                                 const Sampler* sampler);

}  // namespace heddle::cuda
