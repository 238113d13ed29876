// Arrays, textures and surfaces.
#include "array.h"

#include <algorithm>

#include "tasks.h"

namespace fake_cuda {
namespace {

struct Texture {
  static constexpr char kKind[] = "texture";
  Context* context;
};

struct Surface {
  static constexpr char kKind[] = "surface";
  Context* context;
};

using Textures = Table<uint64_t, Texture>;
using Surfaces = Table<uint64_t, Surface>;

size_t texel_bytes(cu::Format format, unsigned channels) {
  using enum cu::Format;
  rule(channels == 1 || channels == 2 || channels == 4, "a texel must have 1, 2 or 4 channels");
  if (format == u8 || format == s8) return channels;
  if (format == u16 || format == s16 || format == f16) return 2 * channels;
  rule(format == u32 || format == s32 || format == f32, "the format must be known");
  return 4 * channels;
}

bool is_within(cu::Device gpu, int first_limit, std::initializer_list<size_t> sizes) {
  return std::ranges::all_of(sizes, [&](size_t size) { return size != 0 && size <= attribute(gpu, first_limit++); });
}

bool fits(cu::Device gpu, const cu::ArrayShape& shape) {
  const auto within = [&](int texture, int surface, std::initializer_list<size_t> sizes) {
    return is_within(gpu, (shape.flags & cu::kArraySurface) != 0 ? surface : texture, sizes);
  };
  if ((shape.flags & cu::kArrayLayered) != 0) {
    return shape.height == 0 ? within(kTextureLayered1d, kSurfaceLayered1d, {shape.width, shape.depth})
                             : within(kTextureLayered2d, kSurfaceLayered2d, {shape.width, shape.height, shape.depth});
  }
  if (shape.depth != 0) return within(kTexture3d, kSurface3d, {shape.width, shape.height, shape.depth});
  return shape.height == 0 ? within(kTexture1d, kSurface1d, {shape.width})
                           : within(kTexture2d, kSurface2d, {shape.width, shape.height});
}

void check_texture_memory(const Context& context, const cu::Resource& resource) {
  const size_t texel = texel_bytes(resource.format, resource.channels);
  rule(reinterpret_cast<uintptr_t>(resource.object) % attribute(context.gpu, kTextureAlignment) == 0,
       "a texture's memory must be aligned");
  size_t bytes = resource.width;
  if (resource.type == cu::ResourceType::linear) {
    need(is_within(context.gpu, kTextureLinear, {bytes / texel}));
  } else {
    rule(resource.type == cu::ResourceType::pitched, "the type of resource must be known");
    rule(resource.pitch % attribute(context.gpu, kTexturePitchAlignment) == 0 &&
             resource.pitch >= resource.width * texel,
         "a texture's pitch must be aligned, and hold a row");
    need(is_within(context.gpu, kTexturePitched, {resource.width, resource.height, resource.pitch}));
    bytes = resource.pitch * (resource.height - 1) + resource.width * texel;
  }
  need(Range(context, resource.object, bytes, Use::read).region() != nullptr);
}

}  // namespace

extern "C" {

Result cuArray3DCreate_v2(cu::Array* handle, const cu::ArrayShape* shape) {
  return call(__func__, [&] {
    Array array{&current_context(), shape->flags, texel_bytes(shape->format, shape->channels)};
    need(fits(array.context->gpu, *shape));
    array.row_bytes = shape->width * array.texel_bytes;
    array.rows = std::max<size_t>(shape->height, 1);
    array.slices = std::max<size_t>(shape->depth, 1);
    array.memory = new_device_memory(*array.context, array.row_bytes * array.rows * array.slices);
    *handle = Arrays::add(std::make_shared<Array>(std::move(array)));
  });
}

Result cuArrayDestroy(cu::Array handle) {
  return call(__func__, [&] {
    wait_until_idle(*use<Arrays>(handle)->context);
    Arrays::remove(handle);
  });
}

Result cuTexObjectCreate(uint64_t* handle, const cu::Resource* resource, const cu::Sampler* sampler, const void*) {
  return call(__func__, [&] {
    rule(resource->flags == 0 && sampler != nullptr, "a texture needs a sampler, and a resource with no flags");
    if (resource->type == cu::ResourceType::array) {
      use<Arrays>(static_cast<cu::Array>(resource->object));
    } else {
      check_texture_memory(current_context(), *resource);
    }
    *handle = Textures::add(std::make_shared<Texture>(Texture{&current_context()}));
  });
}

Result cuTexObjectDestroy(uint64_t handle) {
  return call(__func__, [&] {
    use<Textures>(handle);
    Textures::remove(handle);
  });
}

Result cuSurfObjectCreate(uint64_t* handle, const cu::Resource* resource) {
  return call(__func__, [&] {
    rule(resource->type == cu::ResourceType::array && resource->flags == 0, "a surface must be of an array");
    need((use<Arrays>(static_cast<cu::Array>(resource->object))->flags & cu::kArraySurface) != 0);
    *handle = Surfaces::add(std::make_shared<Surface>(Surface{&current_context()}));
  });
}

Result cuSurfObjectDestroy(uint64_t handle) {
  return call(__func__, [&] {
    use<Surfaces>(handle);
    Surfaces::remove(handle);
  });
}
}

}  // namespace fake_cuda
