#pragma once

#include "core/image/image.h"
#include "frontends/hip/api.h"

namespace heddle::hip {

/// A cubemap is an image with six layers, or a multiple of six.
struct Array {
  std::shared_ptr<Image> image;
  hipChannelFormatDesc format;
  hipExtent extent;
  unsigned flags;
};

/// On the current device. It has no handle until it is listed.
std::shared_ptr<Array> make_array(const hipChannelFormatDesc& format, hipExtent extent, unsigned flags);
HandleTable<Array>& arrays();

std::shared_ptr<Image> find_image(hipArray_const_t handle, hipError_t code = hipErrorInvalidHandle);
bool is_array(const void* handle);

/// Refuses what no texture could sample.
TexelFormat to_texel_format(const hipChannelFormatDesc& format);

// Between the two ways in which HIP spells a format.
hipChannelFormatDesc to_channel_format(hipArray_Format format, unsigned channels);
hipArray_Format to_array_format(const TexelFormat& format);

/// For hipDeviceReset.
void forget_arrays(const Device& device);

}  // namespace heddle::hip
