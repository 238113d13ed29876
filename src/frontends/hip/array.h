#pragma once

#include "core/image.h"
#include "frontends/hip/api.h"

namespace heddle::hip {

std::shared_ptr<Image> find_image(hipArray_const_t handle, hipError_t code = hipErrorInvalidHandle);
bool is_array(const void* handle);

/// Refuses what no texture could sample.
TexelFormat to_texel_format(const hipChannelFormatDesc& format);

// Between the two ways in which HIP spells a format.
hipChannelFormatDesc to_channel_format(hipArray_Format format, unsigned channels);
hipArray_Format to_array_format(const TexelFormat& format);

}  // namespace heddle::hip
