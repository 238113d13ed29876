#pragma once

#include <memory>

#include "core/backend/image.h"

namespace heddle::cpu {

/// `source` is pitched memory, as all images on a CPU device are. `sampler` is null for a surface.
std::unique_ptr<backend::Texture> make_texture(const backend::TextureSource& source, const Sampler* sampler);

}  // namespace heddle::cpu
