#include "core/image/image.h"

#include "core/backend/device.h"
#include "core/device/device.h"
#include "core/memory/memory.h"
#include "core/memory/reclaim.h"
#include "core/memory/transfer.h"

namespace heddle {
namespace {

void check_can_be_sampled(const TexelFormat& format) {
  require(format.can_be_sampled(), Status::invalid_value, "textures and surfaces cannot use that format");
}

Sampler effective_sampler(Sampler sampler, const TexelFormat& format) {
  check_can_be_sampled(format);
  const bool holds_floats = format.kind == ChannelKind::floating;
  if (holds_floats || format.channel_bytes == 4) sampler.normalized_read = false;
  require(!sampler.linear_filter || holds_floats || sampler.normalized_read, Status::invalid_value,
          "integers cannot be filtered");
  for (Addressing& mode : sampler.addressing) {
    if (!sampler.normalized_coordinates && mode != Addressing::border) mode = Addressing::clamp;
  }
  return sampler;
}

backend::TextureSource source_of(const Image& image) {
  return {image.shape(), image.opaque(), image.memory() ? image.memory()->address : nullptr, image.row_pitch(),
          image.slice_pitch()};
}

}  // namespace

bool fits(const ImageShape& shape, const ImageLimits& limits) {
  const auto within = [](std::initializer_list<size_t> sizes, const auto& most) {
    return std::ranges::equal(sizes, most, std::less_equal());
  };
  if (shape.layers && shape.height) return within({shape.width, shape.height, shape.layers}, limits.layered_2d);
  if (shape.layers) return within({shape.width, shape.layers}, limits.layered_1d);
  if (shape.depth) return within({shape.width, shape.height, shape.depth}, limits.size_3d);
  if (shape.height) return within({shape.width, shape.height}, limits.size_2d);
  return shape.width <= limits.width_1d;
}

Image::Image(Device& device, const ImageShape& shape) : device_(device), shape_(shape) {
  require(shape.width != 0 && shape.format.bytes() != 0, Status::invalid_value, "the image is empty");
  require(shape.depth == 0 || (shape.height != 0 && shape.layers == 0), Status::invalid_value,
          "an image with depth needs a height, and cannot have layers");
  require(fits(shape, device.info().images), Status::invalid_value, "the image is beyond the device's limits");
  device.fault().check();
  const Extent extent = shape.extent();
  if (shape.format.can_be_sampled()) {
    allocate_or_reclaim(device, shape.width * shape.format.bytes() * extent.height * extent.depth,
                        [&] { opaque_ = device.backend().create_image(shape); });
  }
  if (opaque_) return;

  row_pitch_ = checked_multiply(shape.width, shape.format.bytes(), Status::out_of_memory);
  slice_pitch_ = checked_multiply(row_pitch_, extent.height, Status::out_of_memory);
  const size_t bytes = checked_multiply(slice_pitch_, extent.depth, Status::out_of_memory);
  memory_ = std::make_shared<Allocation>(allocate_unlisted(device, MemoryKind::device, bytes));
}

Texture::Texture(Device& device, std::shared_ptr<const void> owner, const backend::TextureSource& source,
                 const Sampler* sampler)
    : device_(device), owner_(std::move(owner)), view_(device.backend().create_texture(source, sampler)) {}

std::shared_ptr<Texture> Texture::over_image(std::shared_ptr<Image> image, const Sampler& sampler) {
  const Sampler effective = effective_sampler(sampler, image->shape().format);
  const Image& source = *image;
  return std::shared_ptr<Texture>(new Texture(source.device(), std::move(image), source_of(source), &effective));
}

std::shared_ptr<Texture> Texture::over_memory(Device& device, const void* address, const ImageShape& shape,
                                              size_t row_pitch, const Sampler& sampler) {
  const DeviceInfo& info = device.info();
  Sampler effective = sampler;
  if (shape.height == 0) effective.linear_filter = effective.normalized_coordinates = false;
  effective = effective_sampler(effective, shape.format);
  require(shape.depth == 0 && shape.layers == 0, Status::invalid_value, "a texture over memory is 1D or 2D");
  require(reinterpret_cast<uintptr_t>(address) % info.texture_alignment == 0, Status::invalid_value,
          "the texture's address is misaligned");
  if (shape.height == 0) {
    require(shape.width <= info.images.linear_1d, Status::invalid_value, "the texture is beyond the device's limits");
    row_pitch = shape.extent().width;
  } else {
    const auto [width, height, pitch] = info.images.pitched_2d;
    require(shape.width <= width && shape.height <= height && row_pitch <= pitch, Status::invalid_value,
            "the texture is beyond the device's limits");
    require(row_pitch >= shape.extent().width && row_pitch % info.texture_pitch_alignment == 0, Status::invalid_value,
            "the texture's pitch is too small or misaligned");
  }
  Place place = make_place(Location::pitched(address, row_pitch), shape.extent());
  require(place.allocation != nullptr, Status::invalid_value, "the texture's memory is unknown");
  const backend::TextureSource source{shape, nullptr, place.address, place.row_pitch, place.slice_pitch};
  return std::shared_ptr<Texture>(new Texture(device, std::move(place.allocation), source, &effective));
}

std::shared_ptr<Texture> Texture::surface(std::shared_ptr<Image> image) {
  const Image& source = *image;
  check_can_be_sampled(source.shape().format);
  return std::shared_ptr<Texture>(new Texture(source.device(), std::move(image), source_of(source), nullptr));
}

}  // namespace heddle
