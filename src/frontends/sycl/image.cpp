#include <sycl/detail/texels.hpp>

#include "core/geometry.h"
#include "frontends/sycl/errors.h"

namespace sycl::detail {
using namespace heddle::sycl_runtime;

ImageLayout::ImageLayout(image_format texels, const range<3>& extent, const range<2>& pitch) : format(texels) {
  size_t packed = with_channel_type(format, [](auto channel) { return 4 * sizeof channel; });
  for (int at = 0; at < 3; ++at) {
    need(extent[at] != 0 && extent[at] <= kMostTexels, errc::invalid, "an image has 1 to 2^24 texels along each axis");
    sizes[at] = static_cast<int>(extent[at]);
    pitches[at] = at != 0 && pitch[at - 1] != 0 ? pitch[at - 1] : packed;
    need(pitches[at] >= packed, errc::invalid, "the image's pitch is smaller than what it must hold");
    packed = guarded([&] { return heddle::checked_multiply(pitches[at], extent[at]); });
  }
}

}  // namespace sycl::detail
