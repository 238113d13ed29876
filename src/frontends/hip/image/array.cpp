// Arrays and their formats.
#include "frontends/hip/image/array.h"

#include <algorithm>

#include "core/graph/capture.h"
#include "frontends/hip/device/device.h"

namespace heddle::hip {
namespace {

struct ChannelFormat {
  hipArray_Format name;
  hipChannelFormatKind kind;
  int bits;
};

constexpr ChannelFormat kChannelFormats[] = {
    {HIP_AD_FORMAT_UNSIGNED_INT8, hipChannelFormatKindUnsigned, 8},
    {HIP_AD_FORMAT_UNSIGNED_INT16, hipChannelFormatKindUnsigned, 16},
    {HIP_AD_FORMAT_UNSIGNED_INT32, hipChannelFormatKindUnsigned, 32},
    {HIP_AD_FORMAT_SIGNED_INT8, hipChannelFormatKindSigned, 8},
    {HIP_AD_FORMAT_SIGNED_INT16, hipChannelFormatKindSigned, 16},
    {HIP_AD_FORMAT_SIGNED_INT32, hipChannelFormatKindSigned, 32},
    {HIP_AD_FORMAT_HALF, hipChannelFormatKindFloat, 16},
    {HIP_AD_FORMAT_FLOAT, hipChannelFormatKindFloat, 32},
};

/// Indexed by hipChannelFormatKind.
constexpr ChannelKind kChannelKinds[] = {ChannelKind::signed_integer, ChannelKind::unsigned_integer,
                                         ChannelKind::floating};

const ChannelFormat& find_format(auto matches) {
  const auto* found = std::ranges::find_if(kChannelFormats, matches);
  need(found != std::end(kChannelFormats));
  return *found;
}

std::shared_ptr<Array> find_array(hipArray_const_t handle) { return look_up(arrays(), handle, hipErrorInvalidHandle); }

void create_array(hipArray_t* array, const hipChannelFormatDesc& format, hipExtent extent, unsigned flags) {
  need(array != nullptr);
  *array = to_opaque<hipArray_t>(arrays().insert(make_array(format, extent, flags)));
}

HIP_ARRAY3D_DESCRIPTOR describe(const Array& array) {
  const TexelFormat& format = array.image->shape().format;
  return {array.extent.width,      array.extent.height, array.extent.depth,
          to_array_format(format), format.channels,     array.flags};
}

}  // namespace

HandleTable<Array>& arrays() { return immortal<HandleTable<Array>>(); }

std::shared_ptr<Array> make_array(const hipChannelFormatDesc& format, hipExtent extent, unsigned flags) {
  constexpr size_t kFaces = 6;
  const bool is_layered = (flags & (hipArrayLayered | hipArrayCubemap)) != 0;
  need(has_only(flags, hipArrayLayered | hipArrayCubemap | hipArraySurfaceLoadStore | hipArrayTextureGather));
  need(is_layered ? extent.depth > 0 : extent.height > 0 || extent.depth == 0);
  need((flags & hipArrayTextureGather) == 0 || (extent.height > 0 && extent.depth == 0));
  if ((flags & hipArrayCubemap) != 0) {
    need(extent.width == extent.height);
    need((flags & hipArrayLayered) != 0 ? extent.depth % kFaces == 0 : extent.depth == kFaces);
  }
  refuse_unsafe_during_capture();
  ImageShape shape{to_texel_format(format), extent.width, extent.height};
  (is_layered ? shape.layers : shape.depth) = extent.depth;
  return std::make_shared<Array>(Array{std::make_shared<Image>(current_device(), shape), format, extent, flags});
}

std::shared_ptr<Image> find_image(hipArray_const_t handle, hipError_t code) {
  return look_up(arrays(), handle, code)->image;
}

bool is_array(const void* handle) { return arrays().find(to_handle(handle)) != nullptr; }

TexelFormat to_texel_format(const hipChannelFormatDesc& format) {
  const ChannelFormat& channel =
      find_format([&](const ChannelFormat& known) { return known.kind == format.f && known.bits == format.x; });
  const unsigned channels = format.w != 0 ? 4 : (format.y != 0 ? 2 : 1);
  const hipChannelFormatDesc expected = to_channel_format(channel.name, channels);
  need(format.y == expected.y && format.z == expected.z && format.w == expected.w);
  return {channels, static_cast<uint32_t>(channel.bits / 8), kChannelKinds[channel.kind]};
}

hipChannelFormatDesc to_channel_format(hipArray_Format format, unsigned channels) {
  const ChannelFormat& channel = find_format([&](const ChannelFormat& known) { return known.name == format; });
  need(channels == 1 || channels == 2 || channels == 4);
  return __heddle::channel_format(static_cast<int>(channels), channel.bits, channel.kind);
}

hipArray_Format to_array_format(const TexelFormat& format) {
  const auto matches = [&](const ChannelFormat& known) {
    return kChannelKinds[known.kind] == format.kind && known.bits == static_cast<int>(format.channel_bytes * 8);
  };
  return find_format(matches).name;
}

void forget_arrays(const Device& device) {
  arrays().erase_if([&](const Array& array) { return &array.image->device() == &device; });
}

}  // namespace heddle::hip

using namespace heddle;
using namespace heddle::hip;

hipChannelFormatDesc hipCreateChannelDesc(int x, int y, int z, int w, hipChannelFormatKind kind) {
  return {x, y, z, w, kind};
}

hipError_t hipMalloc3DArray(hipArray_t* array, const hipChannelFormatDesc* format, hipExtent extent,
                            unsigned int flags) {
  return api([&] { create_array(array, deref(format), extent, flags); });
}

hipError_t hipMallocArray(hipArray_t* array, const hipChannelFormatDesc* format, size_t width, size_t height,
                          unsigned int flags) {
  return hipMalloc3DArray(array, format, {width, height, 0}, flags);
}

hipError_t hipArrayCreate(hipArray_t* array, const HIP_ARRAY_DESCRIPTOR* description) {
  return api([&] {
    const auto& [width, height, format, channels] = deref(description);
    create_array(array, to_channel_format(format, channels), {width, height, 0}, hipArrayDefault);
  });
}

hipError_t hipArray3DCreate(hipArray_t* array, const HIP_ARRAY3D_DESCRIPTOR* description) {
  return api([&] {
    const auto& [width, height, depth, format, channels, flags] = deref(description);
    create_array(array, to_channel_format(format, channels), {width, height, depth}, flags);
  });
}

hipError_t hipFreeArray(hipArray_t array) {
  return api([&] {
    need(array != nullptr);
    const auto image = find_image(array, hipErrorContextIsDestroyed);
    refuse_unsafe_during_capture();
    image->device().synchronize();
    need(arrays().erase(to_handle(array)) != nullptr, hipErrorContextIsDestroyed);
  });
}

hipError_t hipArrayDestroy(hipArray_t array) { return hipFreeArray(array); }

hipError_t hipArrayGetInfo(hipChannelFormatDesc* format, hipExtent* extent, unsigned int* flags, hipArray_t array) {
  return api([&] {
    const auto found = find_array(array);
    need(format != nullptr || extent != nullptr || flags != nullptr);
    offer(format, found->format);
    offer(extent, found->extent);
    offer(flags, found->flags);
  });
}

hipError_t hipArrayGetDescriptor(HIP_ARRAY_DESCRIPTOR* description, hipArray_t array) {
  return api([&] {
    const HIP_ARRAY3D_DESCRIPTOR whole = describe(*find_array(array));
    deref(description) = {whole.Width, whole.Height, whole.Format, whole.NumChannels};
  });
}

hipError_t hipArray3DGetDescriptor(HIP_ARRAY3D_DESCRIPTOR* description, hipArray_t array) {
  return api([&] { deref(description) = describe(*find_array(array)); });
}

hipError_t hipGetChannelDesc(hipChannelFormatDesc* format, hipArray_const_t array) {
  return api([&] { deref(format) = find_array(array)->format; });
}
