// Images and samplers.
#include <algorithm>

#include "frontends/ur/memory.h"

namespace heddle::ur {
namespace {

constexpr ur_result_t kBadDescription = UR_RESULT_ERROR_INVALID_IMAGE_FORMAT_DESCRIPTOR;
constexpr ur_result_t kBadSize = UR_RESULT_ERROR_INVALID_IMAGE_SIZE;

uint32_t channels_of(ur_image_channel_order_t order) {
  switch (order) {
    case UR_IMAGE_CHANNEL_ORDER_A:
    case UR_IMAGE_CHANNEL_ORDER_R:
    case UR_IMAGE_CHANNEL_ORDER_INTENSITY:
    case UR_IMAGE_CHANNEL_ORDER_LUMINANCE:
      return 1;
    case UR_IMAGE_CHANNEL_ORDER_RG:
    case UR_IMAGE_CHANNEL_ORDER_RA:
    case UR_IMAGE_CHANNEL_ORDER_RX:
      return 2;
    case UR_IMAGE_CHANNEL_ORDER_RGB:
    case UR_IMAGE_CHANNEL_ORDER_RGX:
      return 3;
    case UR_IMAGE_CHANNEL_ORDER_RGBA:
    case UR_IMAGE_CHANNEL_ORDER_BGRA:
    case UR_IMAGE_CHANNEL_ORDER_ARGB:
    case UR_IMAGE_CHANNEL_ORDER_ABGR:
    case UR_IMAGE_CHANNEL_ORDER_RGBX:
    case UR_IMAGE_CHANNEL_ORDER_SRGBA:
      return 4;
    default:
      refuse(kBadDescription, "there is no such channel order");
  }
}

TexelFormat texel_of(ur_image_format_t format) {
  const uint32_t channels = channels_of(format.channelOrder);
  switch (format.channelType) {
    case UR_IMAGE_CHANNEL_TYPE_SNORM_INT8:
    case UR_IMAGE_CHANNEL_TYPE_SIGNED_INT8:
      return {channels, 1, ChannelKind::signed_integer};
    case UR_IMAGE_CHANNEL_TYPE_SNORM_INT16:
    case UR_IMAGE_CHANNEL_TYPE_SIGNED_INT16:
      return {channels, 2, ChannelKind::signed_integer};
    case UR_IMAGE_CHANNEL_TYPE_SIGNED_INT32:
      return {channels, 4, ChannelKind::signed_integer};
    case UR_IMAGE_CHANNEL_TYPE_UNORM_INT8:
    case UR_IMAGE_CHANNEL_TYPE_UNSIGNED_INT8:
      return {channels, 1};
    case UR_IMAGE_CHANNEL_TYPE_UNORM_INT16:
    case UR_IMAGE_CHANNEL_TYPE_UNSIGNED_INT16:
      return {channels, 2};
    case UR_IMAGE_CHANNEL_TYPE_UNSIGNED_INT32:
      return {channels, 4};
    case UR_IMAGE_CHANNEL_TYPE_HALF_FLOAT:
      return {channels, 2, ChannelKind::floating};
    case UR_IMAGE_CHANNEL_TYPE_FLOAT:
      return {channels, 4, ChannelKind::floating};
    // A packed type holds all the channels in one word, so it is stored as a single channel.
    case UR_IMAGE_CHANNEL_TYPE_UNORM_SHORT_565:
    case UR_IMAGE_CHANNEL_TYPE_UNORM_SHORT_555:
      return {1, 2};
    case UR_IMAGE_CHANNEL_TYPE_INT_101010:
      return {1, 4};
    default:
      refuse(kBadDescription, "there is no such channel type");
  }
}

/// Ignores the sizes in `desc` that the image's type does not have.
ImageShape shape_of(ur_image_format_t format, const ur_image_desc_t& desc) {
  const auto size = [](size_t value) {
    need(value != 0, kBadSize, "a size of the image is zero");
    return value;
  };
  const TexelFormat texel = texel_of(format);
  switch (desc.type) {
    case UR_MEM_TYPE_IMAGE1D:
      return {texel, size(desc.width)};
    case UR_MEM_TYPE_IMAGE2D:
      return {texel, size(desc.width), size(desc.height)};
    case UR_MEM_TYPE_IMAGE3D:
      return {texel, size(desc.width), size(desc.height), size(desc.depth)};
    case UR_MEM_TYPE_IMAGE1D_ARRAY:
      return {texel, size(desc.width), 0, 0, size(desc.arraySize)};
    case UR_MEM_TYPE_IMAGE2D_ARRAY:
      return {texel, size(desc.width), size(desc.height), 0, size(desc.arraySize)};
    default:
      refuse(kBadDescription, "there is no such type of image");
  }
}

heddle::Sampler core_sampler(const ur_sampler_desc_t& desc, ur_image_format_t format) {
  constexpr Addressing kModes[] = {Addressing::clamp, Addressing::clamp, Addressing::border, Addressing::wrap,
                                   Addressing::mirror};
  const Addressing mode = kModes[desc.addressingMode];
  return {.addressing = {mode, mode, mode},
          .normalized_coordinates = desc.normalizedCoords,
          .normalized_read = format.channelType <= UR_IMAGE_CHANNEL_TYPE_UNORM_INT16,
          .linear_filter = desc.filterMode == UR_SAMPLER_FILTER_MODE_LINEAR,
          .srgb = format.channelOrder == UR_IMAGE_CHANNEL_ORDER_SRGBA &&
                  format.channelType == UR_IMAGE_CHANNEL_TYPE_UNORM_INT8};
}

size_t volume(Extent extent) { return extent.width * extent.height * extent.depth; }

}  // namespace

Image::Image(const std::shared_ptr<Context>& owner, ur_mem_flags_t memory_flags, ur_image_format_t image_format,
             const ImageShape& image_shape)
    : Memory(owner, memory_flags, std::make_shared<Contents>(*owner, image_shape), volume(image_shape.extent())),
      format(image_format),
      shape(image_shape) {}

std::shared_ptr<Texture> Image::view(heddle::Device& device, const Sampler* sampler) {
  ViewKey key{&device, -1, 0, false};
  if (sampler != nullptr) {
    key = {&device, sampler->desc.addressingMode, sampler->desc.filterMode, sampler->desc.normalizedCoords};
  }
  const std::lock_guard lock(views_mutex_);
  std::shared_ptr<Texture>& view = views_[key];
  if (view) return view;
  if (sampler == nullptr) return view = Texture::surface(contents->storage().image(device));
  const heddle::Sampler state = core_sampler(sampler->desc, format);
  need(!state.linear_filter || state.normalized_read || shape.format.kind == ChannelKind::floating, Sampler::kInvalid,
       "an image of integers cannot be filtered");
  return view = Texture::over_image(contents->storage().image(device), state);
}

extern "C" {

ur_result_t urMemImageCreate(ur_context_handle_t handle, ur_mem_flags_t flags, const ur_image_format_t* format,
                             const ur_image_desc_t* desc, void* host, ur_mem_handle_t* result) {
  return api([&] {
    const auto context = find<Context>(handle);
    need_pointers(format, desc, result);
    need_flags(flags, UR_MEM_FLAGS_MASK);
    need(desc->stype == UR_STRUCTURE_TYPE_IMAGE_DESC, kBadDescription, "the description has the wrong stype");
    need(desc->numMipLevel == 0 && desc->numSamples == 0, kBadDescription, "an image has no mip levels or samples");
    need(host != nullptr || (desc->rowPitch == 0 && desc->slicePitch == 0), kBadDescription,
         "pitches need a host pointer");
    const ImageShape shape = shape_of(*format, *desc);
    check_memory_flags(flags, host);
    for (const heddle::Device* core : context->cores) {
      need(fits(shape, core->info().images), kBadSize, "the image is beyond a device's limits");
    }
    const auto image = std::make_shared<Image>(context, flags, *format, shape);
    if (host != nullptr)
      image->contents->storage().initialize(*context->cores.front(),
                                            Location::pitched(host, desc->rowPitch, desc->slicePitch));
    *result = publish(image);
  });
}

ur_result_t urMemImageCreateWithNativeHandle(ur_native_handle_t native, ur_context_handle_t context,
                                             const ur_image_format_t* format, const ur_image_desc_t* desc,
                                             const ur_mem_native_properties_t*, ur_mem_handle_t* image) {
  const ur_result_t checked = api([&] {
    find<Context>(context);
    need_pointers(format, desc);
  });
  return checked != UR_RESULT_SUCCESS ? checked : create_from_native<Image, Context>(native, context, image);
}

ur_result_t urMemImageGetInfo(ur_mem_handle_t handle, ur_image_info_t query, size_t capacity, void* value,
                              size_t* size) {
  return api([&] {
    const auto image = find<Image>(handle);
    const Answer answer(capacity, value, size);
    const ImageShape& shape = image->shape;
    const Extent extent = shape.extent();
    switch (query) {
      case UR_IMAGE_INFO_FORMAT:
        return answer.give<ur_image_format_t>(image->format);
      case UR_IMAGE_INFO_ELEMENT_SIZE:
        return answer.give<size_t>(shape.format.bytes());
      case UR_IMAGE_INFO_ROW_PITCH:
        return answer.give<size_t>(extent.width);
      case UR_IMAGE_INFO_SLICE_PITCH:
        return answer.give<size_t>(shape.depth + shape.layers != 0 ? extent.width * extent.height : 0);
      case UR_IMAGE_INFO_WIDTH:
        return answer.give<size_t>(shape.width);
      case UR_IMAGE_INFO_HEIGHT:
        return answer.give<size_t>(shape.height);
      case UR_IMAGE_INFO_DEPTH:
        return answer.give<size_t>(shape.depth);
      case UR_IMAGE_INFO_ARRAY_SIZE:
        return answer.give<size_t>(shape.layers);
      case UR_IMAGE_INFO_NUM_MIP_LEVELS:
      case UR_IMAGE_INFO_NUM_SAMPLES:
        return answer.give<uint32_t>(0);
      default:
        refuse_enumerator();
    }
  });
}

ur_result_t urSamplerCreate(ur_context_handle_t handle, const ur_sampler_desc_t* desc, ur_sampler_handle_t* sampler) {
  return api([&] {
    const auto context = find<Context>(handle);
    need_pointers(desc, sampler);
    need_at_most(desc->addressingMode, UR_SAMPLER_ADDRESSING_MODE_MIRRORED_REPEAT);
    need_at_most(desc->filterMode, UR_SAMPLER_FILTER_MODE_LINEAR);
    *sampler = publish(std::make_shared<Sampler>(context, *desc));
  });
}

ur_result_t urSamplerRetain(ur_sampler_handle_t sampler) { return retain<Sampler>(sampler); }
ur_result_t urSamplerRelease(ur_sampler_handle_t sampler) { return release<Sampler>(sampler); }

ur_result_t urSamplerGetInfo(ur_sampler_handle_t handle, ur_sampler_info_t query, size_t capacity, void* value,
                             size_t* size) {
  return api([&] {
    const auto sampler = find<Sampler>(handle);
    const Answer answer(capacity, value, size);
    switch (query) {
      case UR_SAMPLER_INFO_REFERENCE_COUNT:
        return answer.give<uint32_t>(sampler->references());
      case UR_SAMPLER_INFO_CONTEXT:
        return answer.give<ur_context_handle_t>(lend(sampler->context));
      case UR_SAMPLER_INFO_NORMALIZED_COORDS:
        return answer.give<ur_bool_t>(sampler->desc.normalizedCoords);
      case UR_SAMPLER_INFO_ADDRESSING_MODE:
        return answer.give<ur_sampler_addressing_mode_t>(sampler->desc.addressingMode);
      case UR_SAMPLER_INFO_FILTER_MODE:
        return answer.give<ur_sampler_filter_mode_t>(sampler->desc.filterMode);
      default:
        refuse_enumerator();
    }
  });
}

ur_result_t urSamplerGetNativeHandle(ur_sampler_handle_t sampler, ur_native_handle_t* native) {
  return get_native<Sampler>(sampler, native);
}

ur_result_t urSamplerCreateWithNativeHandle(ur_native_handle_t native, ur_context_handle_t context,
                                            const ur_sampler_native_properties_t*, ur_sampler_handle_t* sampler) {
  return create_from_native<Sampler, Context>(native, context, sampler);
}

}  // extern "C"
}  // namespace heddle::ur
