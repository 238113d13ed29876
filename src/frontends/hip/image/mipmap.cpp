#include "frontends/hip/image/mipmap.h"

#include <algorithm>
#include <bit>
#include <mutex>

#include "core/graph/capture.h"
#include "frontends/hip/device/device.h"

namespace heddle::hip {
namespace {

struct Mipmap {
  Device& device() const { return levels.front()->image->device(); }

  std::vector<std::shared_ptr<Array>> levels;
  std::mutex mutex;
  std::vector<Handle> handles;  // Each level's array handle, made on demand. Freeing a level drops only its handle.
};

HandleTable<Mipmap>& mipmaps() { return immortal<HandleTable<Mipmap>>(); }

void create_mipmap(hipMipmappedArray_t* mipmap, const hipChannelFormatDesc& format, hipExtent extent, unsigned levels,
                   unsigned flags) {
  need(mipmap != nullptr);
  const bool has_layers = (flags & (hipArrayLayered | hipArrayCubemap)) != 0;
  const auto halve = [](size_t& size) { size = size > 1 ? size / 2 : size; };
  const size_t longest = std::max({extent.width, extent.height, has_layers ? 0 : extent.depth, size_t{1}});
  auto created = std::make_shared<Mipmap>();
  created->handles.resize(std::clamp<size_t>(levels, 1, std::bit_width(longest)));
  while (created->levels.size() < created->handles.size()) {
    created->levels.push_back(make_array(format, extent, flags));
    halve(extent.width);
    halve(extent.height);
    if (!has_layers) halve(extent.depth);
  }
  *mipmap = to_opaque<hipMipmappedArray_t>(mipmaps().insert(std::move(created)));
}

}  // namespace

std::vector<std::shared_ptr<Array>> find_levels(hipMipmappedArray_const_t handle) {
  return look_up(mipmaps(), handle, hipErrorInvalidValue)->levels;
}

void forget_mipmaps(const Device& device) {
  mipmaps().erase_if([&](const Mipmap& mipmap) { return &mipmap.device() == &device; });
}

}  // namespace heddle::hip

using namespace heddle;
using namespace heddle::hip;

hipError_t hipMallocMipmappedArray(hipMipmappedArray_t* mipmap, const hipChannelFormatDesc* format, hipExtent extent,
                                   unsigned int levels, unsigned int flags) {
  return api([&] { create_mipmap(mipmap, deref(format), extent, levels, flags); });
}

hipError_t hipMipmappedArrayCreate(hipMipmappedArray_t* mipmap, const HIP_ARRAY3D_DESCRIPTOR* description,
                                   unsigned int levels) {
  return api([&] {
    const auto& [width, height, depth, format, channels, flags] = deref(description);
    create_mipmap(mipmap, to_channel_format(format, channels), {width, height, depth}, levels, flags);
  });
}

hipError_t hipFreeMipmappedArray(hipMipmappedArray_t mipmap) {
  return api([&] {
    const auto found = look_up(mipmaps(), mipmap, hipErrorInvalidValue);
    refuse_unsafe_during_capture();
    found->device().synchronize();
    need(mipmaps().erase(to_handle(mipmap)) != nullptr);
    const std::lock_guard lock(found->mutex);
    for (const Handle handle : found->handles) arrays().erase(handle);
  });
}

hipError_t hipMipmappedArrayDestroy(hipMipmappedArray_t mipmap) { return hipFreeMipmappedArray(mipmap); }

hipError_t hipGetMipmappedArrayLevel(hipArray_t* array, hipMipmappedArray_const_t mipmap, unsigned int level) {
  return api([&] {
    need(array != nullptr);
    const auto found = look_up(mipmaps(), mipmap, hipErrorInvalidHandle);
    need(level < found->levels.size());
    const std::lock_guard lock(found->mutex);
    Handle& handle = found->handles[level];
    if (arrays().find(handle) == nullptr) handle = arrays().insert(found->levels[level]);
    *array = to_opaque<hipArray_t>(handle);
  });
}

hipError_t hipMipmappedArrayGetLevel(hipArray_t* array, hipMipmappedArray_t mipmap, unsigned int level) {
  return hipGetMipmappedArrayLevel(array, mipmap, level);
}
