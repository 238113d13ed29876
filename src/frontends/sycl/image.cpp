#include <sycl/detail/texels.hpp>

#include "core/geometry.h"
#include "frontends/sycl/errors.h"

namespace sycl::detail {
using namespace heddle::sycl_runtime;

namespace {

image_format format_with(image_channel_type type) {
  using enum image_channel_type;
  using enum image_format;
  switch (type) {
    case unorm_int8:
      return r8g8b8a8_unorm;
    case unorm_int16:
      return r16g16b16a16_unorm;
    case snorm_int8:
    case signed_int8:
      return r8g8b8a8_sint;
    case snorm_int16:
    case signed_int16:
      return r16g16b16a16_sint;
    case signed_int32:
      return r32b32g32a32_sint;
    case unsigned_int8:
      return r8g8b8a8_uint;
    case unsigned_int16:
      return r16g16b16a16_uint;
    case unsigned_int32:
      return r32b32g32a32_uint;
    case fp16:
      return r16b16g16a16_sfloat;
    case fp32:
      return r32g32b32a32_sfloat;
    default:
      refuse(errc::feature_not_supported, "an image's channels cannot be packed into one word");
  }
}

}  // namespace

TexelFormat::TexelFormat(image_channel_order order, image_channel_type type) : format(format_with(type)) {
  using enum image_channel_order;
  channels = order == r ? 1 : order == rg ? 2 : 4;
  if (order == bgra && type == image_channel_type::unorm_int8) {
    format = image_format::b8g8r8a8_unorm;
    return;
  }
  need(channels != 4 || order == rgba, errc::feature_not_supported,
       "an image's channels must be r, rg, rgba, or bgra of unorm_int8");
}

ImageLayout::ImageLayout(TexelFormat texels, const range<3>& extent, const range<2>& pitch) : TexelFormat(texels) {
  size_t packed = channels * with_channel_type(format, [](auto channel) { return sizeof channel; });
  for (int at = 0; at < 3; ++at) {
    need(extent[at] != 0 && extent[at] <= kMostTexels, errc::invalid, "an image has 1 to 2^24 texels along each axis");
    sizes[at] = static_cast<int>(extent[at]);
    pitches[at] = at != 0 && pitch[at - 1] != 0 ? pitch[at - 1] : packed;
    need(pitches[at] >= packed, errc::invalid, "the image's pitch is smaller than what it must hold");
    packed = guarded([&] { return heddle::checked_multiply(pitches[at], extent[at]); });
  }
}

}  // namespace sycl::detail
