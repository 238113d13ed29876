#include "frontends/hip/image/texture.h"
#include "core/memory/deferred_frees.h"

#include <hip/detail/mipmap_table.h>

#include <algorithm>
#include <map>

#include "core/memory/memory.h"
#include "core/queue/queue.h"
#include "frontends/hip/device/device.h"
#include "frontends/hip/image/array.h"
#include "frontends/hip/image/mipmap.h"

namespace heddle::hip {
namespace {

struct View {
  std::shared_ptr<Texture> texture;
  hipResourceDesc resource{};
  hipTextureDesc sampling{};
  hipResourceViewDesc reinterpretation{};
  // For a mipmapped array: a texture for each level (`texture` is the first), and the MipmapTable in device memory.
  std::vector<std::shared_ptr<Texture>> levels;
  std::shared_ptr<const Allocation> table;

  Handle handle() const {
    return table == nullptr ? texture->handle() : to_handle(table->address) | __heddle::MipmapTable::kTag;
  }
};

/// Texture or surface objects by handle. Kernels use the handles directly, so the back ends choose them, and two GPUs
/// may choose the same value. Hence the multimap.
class ViewTable {
 public:
  Handle insert(const View& view) {
    const std::lock_guard lock(mutex_);
    return views_.emplace(view.handle(), view)->first;
  }

  View find(const void* handle) {
    const std::lock_guard lock(mutex_);
    return locate(handle)->second;
  }

  void destroy(const void* handle) {
    if (handle == nullptr) return;
    const View view = find(handle);
    keep_for_pending_work(view.texture->device(), std::make_shared<View>(view));
    const std::lock_guard lock(mutex_);
    views_.erase(locate(handle));
  }

  void forget(const Device& device) {
    const std::lock_guard lock(mutex_);
    std::erase_if(views_, [&](const auto& entry) { return &entry.second.texture->device() == &device; });
  }

 private:
  /// If several devices use this handle, prefers the current device's entry.
  std::multimap<Handle, View>::iterator locate(const void* handle) {
    const auto [first, last] = views_.equal_range(to_handle(handle));
    need(first != last);
    const auto own = std::find_if(
        first, last, [](const auto& entry) { return &entry.second.texture->device() == &current_device(); });
    return own == last ? first : own;
  }

  std::mutex mutex_;
  std::multimap<Handle, View> views_;
};

struct Views {
  ViewTable textures;
  ViewTable surfaces;
};

ViewTable& textures() { return immortal<Views>().textures; }
ViewTable& surfaces() { return immortal<Views>().surfaces; }

Sampler to_sampler(const hipTextureDesc& sampling) {
  constexpr Addressing kAddressing[] = {Addressing::wrap, Addressing::clamp, Addressing::mirror, Addressing::border};
  need(is_at_most(sampling.filterMode, hipFilterModeLinear) &&
       is_at_most(sampling.readMode, hipReadModeNormalizedFloat));
  Sampler sampler;
  for (size_t axis = 0; axis < sampler.addressing.size(); ++axis) {
    need(is_at_most(sampling.addressMode[axis], hipAddressModeBorder));
    sampler.addressing[axis] = kAddressing[sampling.addressMode[axis]];
  }
  sampler.normalized_coordinates = sampling.normalizedCoords != 0;
  sampler.normalized_read = sampling.readMode == hipReadModeNormalizedFloat;
  sampler.linear_filter = sampling.filterMode == hipFilterModeLinear;
  sampler.srgb = sampling.sRGB != 0;
  std::ranges::copy(sampling.borderColor, sampler.border.begin());
  return sampler;
}

/// hipResourceViewFormat lists the 1-, 2- and 4-channel variants of each format in kOrder, in that order.
hipResourceViewFormat to_view_format(const TexelFormat& format) {
  constexpr hipArray_Format kOrder[] = {HIP_AD_FORMAT_UNSIGNED_INT8,  HIP_AD_FORMAT_SIGNED_INT8,
                                        HIP_AD_FORMAT_UNSIGNED_INT16, HIP_AD_FORMAT_SIGNED_INT16,
                                        HIP_AD_FORMAT_UNSIGNED_INT32, HIP_AD_FORMAT_SIGNED_INT32,
                                        HIP_AD_FORMAT_HALF,           HIP_AD_FORMAT_FLOAT};
  const auto position = std::ranges::find(kOrder, to_array_format(format)) - std::begin(kOrder);
  return static_cast<hipResourceViewFormat>(hipResViewFormatUnsignedChar1 + position * 3 + format.channels / 2);
}

/// Reinterpreting an array is not supported: a view must have the array's own format and all of its layers.
void check_view(const hipResourceViewDesc& view, const ImageShape& shape) {
  need(is_at_most(view.format, hipResViewFormatUnsignedBlockCompressed7));
  need(view.format == hipResViewFormatNone || view.format == to_view_format(shape.format), hipErrorNotSupported);
  need(view.firstLayer == 0 && (view.lastLayer == 0 || view.lastLayer + size_t{1} == shape.layers),
       hipErrorNotSupported);
}

std::shared_ptr<Texture> over_array(const Array& array, Sampler sampler, const hipResourceViewDesc* view) {
  if (view != nullptr) check_view(*view, array.image->shape());
  if ((array.flags & hipArrayCubemap) != 0) {
    // Every direction hits one of the cube's faces, so no sample is out of range, even at an edge.
    sampler.normalized_coordinates = true;
    sampler.addressing.fill(Addressing::clamp);
  }
  return Texture::over_image(array.image, sampler);
}

void add_levels(View& created, const Sampler& sampler, const hipResourceViewDesc* view) {
  const hipTextureDesc& sampling = created.sampling;
  const auto arrays = find_levels(created.resource.res.mipmap.mipmap);
  const size_t first = view == nullptr ? 0 : view->firstMipmapLevel;
  const size_t last = view == nullptr || view->lastMipmapLevel == 0 ? arrays.size() - 1 : view->lastMipmapLevel;
  need(first <= last && last < arrays.size() && is_at_most(sampling.mipmapFilterMode, hipFilterModeLinear));

  // A level clamp that is left at 0 means no clamp, as on AMD's platform.
  const auto top = static_cast<float>(last - first);
  const auto existing = [&](float level) { return level > 0 ? std::min(level, top) : 0; };
  // The table's size converts gradients to texels. Gradients of unnormalised coordinates are in texels already.
  const bool is_normalized = sampler.normalized_coordinates || (arrays[first]->flags & hipArrayCubemap) != 0;
  const hipExtent size = is_normalized ? arrays[first]->extent : hipExtent{1, 1, 1};
  __heddle::MipmapTable table{
      .lowest = existing(sampling.minMipmapLevelClamp),
      .highest = sampling.maxMipmapLevelClamp == 0 ? top : existing(sampling.maxMipmapLevelClamp),
      .bias = sampling.mipmapLevelBias,
      .blends_levels = sampling.mipmapFilterMode == hipFilterModeLinear,
      .size = {static_cast<float>(size.width), static_cast<float>(size.height), static_cast<float>(size.depth)}};
  for (size_t level = first; level <= last; ++level)
    table.levels[level - first] = created.levels.emplace_back(over_array(*arrays[level], sampler, view))->handle();
  created.texture = created.levels.front();

  Device& device = created.texture->device();
  created.table = std::make_shared<Allocation>(allocate_unlisted(device, MemoryKind::device, sizeof table));
  const Place to{created.table->address, sizeof table, sizeof table, created.table, nullptr, {}, MemoryKind::device};
  Queue queue(device, QueueKind::non_blocking);
  queue.submit({Copy{to, make_place(Location::linear(&table), {sizeof table}), {sizeof table}}});
  queue.synchronize();
}

std::shared_ptr<Texture> make_texture(const hipResourceDesc& resource, const Sampler& sampler,
                                      const hipResourceViewDesc* view) {
  if (resource.resType == hipResourceTypeArray)
    return over_array(*look_up(arrays(), resource.res.array.array, hipErrorInvalidValue), sampler, view);
  need(view == nullptr);
  if (resource.resType == hipResourceTypeLinear) {
    const auto& [address, channels, bytes] = resource.res.linear;
    const TexelFormat format = to_texel_format(channels);
    return Texture::over_memory(current_device(), address, {format, bytes / format.bytes()}, 0, sampler);
  }
  need(resource.resType == hipResourceTypePitch2D);
  const auto& [address, channels, width, height, pitch] = resource.res.pitch2D;
  need(height > 0);
  return Texture::over_memory(current_device(), address, {to_texel_format(channels), width, height}, pitch, sampler);
}

void create_texture(hipTextureObject_t* texture, const hipResourceDesc& resource, const hipTextureDesc& sampling,
                    const hipResourceViewDesc* view) {
  need(texture != nullptr);
  View created{nullptr, resource, sampling, view == nullptr ? hipResourceViewDesc{} : *view};
  if (resource.resType == hipResourceTypeMipmappedArray) {
    add_levels(created, to_sampler(sampling), view);
  } else {
    created.texture = make_texture(resource, to_sampler(sampling), view);
  }
  *texture = to_opaque<hipTextureObject_t>(textures().insert(created));
}

hipResourceDesc to_runtime(const HIP_RESOURCE_DESC& from) {
  need(from.flags == 0);
  hipResourceDesc to{static_cast<hipResourceType>(from.resType)};
  if (from.resType == HIP_RESOURCE_TYPE_LINEAR) {
    const auto& [address, format, channels, bytes] = from.res.linear;
    to.res.linear = {address, to_channel_format(format, channels), bytes};
  } else if (from.resType == HIP_RESOURCE_TYPE_PITCH2D) {
    const auto& [address, format, channels, width, height, pitch] = from.res.pitch2D;
    to.res.pitch2D = {address, to_channel_format(format, channels), width, height, pitch};
  } else {
    to.res.array = {from.res.array.hArray};
  }
  return to;
}

HIP_RESOURCE_DESC to_driver(const hipResourceDesc& from) {
  HIP_RESOURCE_DESC to{static_cast<HIPresourcetype>(from.resType)};
  if (from.resType == hipResourceTypeLinear) {
    const auto& [address, channels, bytes] = from.res.linear;
    const TexelFormat format = to_texel_format(channels);
    to.res.linear = {address, to_array_format(format), format.channels, bytes};
  } else if (from.resType == hipResourceTypePitch2D) {
    const auto& [address, channels, width, height, pitch] = from.res.pitch2D;
    const TexelFormat format = to_texel_format(channels);
    to.res.pitch2D = {address, to_array_format(format), format.channels, width, height, pitch};
  } else {
    to.res.array = {from.res.array.array};
  }
  return to;
}

/// The fields that both spellings have, under the same names and with the same values.
template <class To>
To convert_sampling(const auto& from) {
  To to{};
  for (int axis = 0; axis < 3; ++axis)
    to.addressMode[axis] = static_cast<std::remove_reference_t<decltype(to.addressMode[0])>>(from.addressMode[axis]);
  to.filterMode = static_cast<decltype(to.filterMode)>(from.filterMode);
  to.mipmapFilterMode = static_cast<decltype(to.filterMode)>(from.mipmapFilterMode);
  to.maxAnisotropy = from.maxAnisotropy;
  to.mipmapLevelBias = from.mipmapLevelBias;
  to.minMipmapLevelClamp = from.minMipmapLevelClamp;
  to.maxMipmapLevelClamp = from.maxMipmapLevelClamp;
  std::ranges::copy(from.borderColor, to.borderColor);
  return to;
}

template <class To>
To convert_view(const auto& from) {
  return {static_cast<decltype(To::format)>(from.format),
          from.width,
          from.height,
          from.depth,
          from.firstMipmapLevel,
          from.lastMipmapLevel,
          from.firstLayer,
          from.lastLayer};
}

hipTextureDesc to_runtime(const HIP_TEXTURE_DESC& from) {
  auto to = convert_sampling<hipTextureDesc>(from);
  to.readMode = (from.flags & HIP_TRSF_READ_AS_INTEGER) != 0 ? hipReadModeElementType : hipReadModeNormalizedFloat;
  to.normalizedCoords = (from.flags & HIP_TRSF_NORMALIZED_COORDINATES) != 0;
  to.sRGB = (from.flags & HIP_TRSF_SRGB) != 0;
  return to;
}

HIP_TEXTURE_DESC to_driver(const hipTextureDesc& from) {
  auto to = convert_sampling<HIP_TEXTURE_DESC>(from);
  if (from.readMode == hipReadModeElementType) to.flags |= HIP_TRSF_READ_AS_INTEGER;
  if (from.normalizedCoords != 0) to.flags |= HIP_TRSF_NORMALIZED_COORDINATES;
  if (from.sRGB != 0) to.flags |= HIP_TRSF_SRGB;
  return to;
}

}  // namespace

void forget_textures(const Device& device) {
  textures().forget(device);
  surfaces().forget(device);
}

}  // namespace heddle::hip

using namespace heddle;
using namespace heddle::hip;

hipError_t hipCreateTextureObject(hipTextureObject_t* texture, const hipResourceDesc* resource,
                                  const hipTextureDesc* sampling, const hipResourceViewDesc* view) {
  return api([&] { create_texture(texture, deref(resource), deref(sampling), view); });
}

hipError_t hipDestroyTextureObject(hipTextureObject_t texture) {
  return api([&] { textures().destroy(texture); });
}

hipError_t hipGetTextureObjectResourceDesc(hipResourceDesc* resource, hipTextureObject_t texture) {
  return api([&] { deref(resource) = textures().find(texture).resource; });
}

hipError_t hipGetTextureObjectTextureDesc(hipTextureDesc* sampling, hipTextureObject_t texture) {
  return api([&] { deref(sampling) = textures().find(texture).sampling; });
}

hipError_t hipGetTextureObjectResourceViewDesc(hipResourceViewDesc* view, hipTextureObject_t texture) {
  return api([&] { deref(view) = textures().find(texture).reinterpretation; });
}

hipError_t hipTexObjectCreate(hipTextureObject_t* texture, const HIP_RESOURCE_DESC* resource,
                              const HIP_TEXTURE_DESC* sampling, const HIP_RESOURCE_VIEW_DESC* view) {
  return api([&] {
    const auto converted = view == nullptr ? hipResourceViewDesc{} : convert_view<hipResourceViewDesc>(*view);
    create_texture(texture, to_runtime(deref(resource)), to_runtime(deref(sampling)),
                   view == nullptr ? nullptr : &converted);
  });
}

hipError_t hipTexObjectDestroy(hipTextureObject_t texture) { return hipDestroyTextureObject(texture); }

hipError_t hipTexObjectGetResourceDesc(HIP_RESOURCE_DESC* resource, hipTextureObject_t texture) {
  return api([&] { deref(resource) = to_driver(textures().find(texture).resource); });
}

hipError_t hipTexObjectGetTextureDesc(HIP_TEXTURE_DESC* sampling, hipTextureObject_t texture) {
  return api([&] { deref(sampling) = to_driver(textures().find(texture).sampling); });
}

hipError_t hipTexObjectGetResourceViewDesc(HIP_RESOURCE_VIEW_DESC* view, hipTextureObject_t texture) {
  return api([&] { deref(view) = convert_view<HIP_RESOURCE_VIEW_DESC>(textures().find(texture).reinterpretation); });
}

hipError_t hipCreateSurfaceObject(hipSurfaceObject_t* surface, const hipResourceDesc* resource) {
  return api([&] {
    need(surface != nullptr && deref(resource).resType == hipResourceTypeArray);
    *surface =
        to_opaque<hipSurfaceObject_t>(surfaces().insert({Texture::surface(find_image(resource->res.array.array))}));
  });
}

hipError_t hipDestroySurfaceObject(hipSurfaceObject_t surface) {
  return api([&] { surfaces().destroy(surface); });
}

hipError_t hipDeviceGetTexture1DLinearMaxWidth(size_t* width, const hipChannelFormatDesc* format, int device) {
  return api([&] {
    to_texel_format(deref(format));
    deref(width) = device_at(device).info().images.linear_1d;
  });
}
