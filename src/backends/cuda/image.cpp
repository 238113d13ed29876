#include "backends/cuda/image.h"

#include "abi/cuda_kernel.h"

namespace heddle::cuda {
namespace {

cu::Format driver_format(const TexelFormat& format) {
  using enum cu::Format;
  const uint32_t bytes = format.channel_bytes;
  if (format.kind == ChannelKind::floating) return bytes == 2 ? f16 : f32;
  if (format.kind == ChannelKind::signed_integer) return bytes == 1 ? s8 : bytes == 2 ? s16 : s32;
  return bytes == 1 ? u8 : bytes == 2 ? u16 : u32;
}

cu::AddressMode driver_addressing(Addressing addressing) {
  switch (addressing) {
    case Addressing::wrap:
      return cu::AddressMode::wrap;
    case Addressing::mirror:
      return cu::AddressMode::mirror;
    case Addressing::border:
      return cu::AddressMode::border;
    default:
      return cu::AddressMode::clamp;
  }
}

cu::Resource driver_resource(const backend::TextureSource& source) {
  if (source.image != nullptr) return {cu::ResourceType::array, static_cast<Image*>(source.image)->array()};
  const ImageShape& shape = source.shape;
  const cu::Format format = driver_format(shape.format);
  if (shape.height == 0)
    return {cu::ResourceType::linear, source.address, format, shape.format.channels, shape.extent().width};
  return {cu::ResourceType::pitched, source.address, format, shape.format.channels, shape.width, shape.height,
          source.row_pitch};
}

cu::Sampler driver_sampler(const Sampler& sampler, const ImageShape& shape, const cu::Resource& resource) {
  cu::Sampler result{};
  const bool is_linear_memory = resource.type == cu::ResourceType::linear;
  std::ranges::transform(sampler.addressing, result.addressing, driver_addressing);
  // The filter works along every axis, and would blend in the border of one that the image lacks.
  if (shape.height == 0) result.addressing[1] = cu::AddressMode::clamp;
  if (shape.depth == 0) result.addressing[2] = cu::AddressMode::clamp;
  std::ranges::copy(sampler.border, result.border);
  result.linear_filter = sampler.linear_filter && !is_linear_memory;
  result.flags = (sampler.normalized_read ? 0 : cu::kTextureReadAsInteger) | (sampler.srgb ? cu::kTextureSrgb : 0) |
                 (sampler.normalized_coordinates && !is_linear_memory ? cu::kTextureNormalizedCoordinates : 0);
  return result;
}

class Texture final : public backend::Texture {
 public:
  Texture(Context& context, uint64_t handle) : context_(context), handle_(handle) {}
  ~Texture() override {
    context_.release((handle_ & kSurfaceTag) != 0 ? cu::cuSurfObjectDestroy : cu::cuTexObjectDestroy,
                     handle_ & ~kSurfaceTag);
  }

  uint64_t handle() const override { return handle_; }

 private:
  Context& context_;
  const uint64_t handle_;
};

}  // namespace

Image::Image(Context& context, const ImageShape& shape) : context_(context) {
  const unsigned layered = shape.layers != 0 ? cu::kArrayLayered : 0;
  cu::ArrayShape description{shape.width,
                             shape.height,
                             shape.depth + shape.layers,
                             driver_format(shape.format),
                             shape.format.channels,
                             layered | cu::kArraySurface};
  if (context.attempt(cu::cuArray3DCreate, &array_, &description) == cu::Result::success) return;
  description.flags = layered;  // Surfaces have lower limits than textures.
  context.call(cu::cuArray3DCreate, &array_, &description);
}

Image::~Image() { context_.release_when_idle(cu::cuArrayDestroy, array_); }

std::unique_ptr<backend::Texture> create_texture(Context& context, const backend::TextureSource& source,
                                                 const Sampler* sampler) {
  const cu::Resource resource = driver_resource(source);
  if (sampler == nullptr)
    return std::make_unique<Texture>(context, context.get(cu::cuSurfObjectCreate, &resource) | kSurfaceTag);
  const cu::Sampler description = driver_sampler(*sampler, source.shape, resource);
  return std::make_unique<Texture>(context, context.get(cu::cuTexObjectCreate, &resource, &description, nullptr));
}

}  // namespace heddle::cuda
