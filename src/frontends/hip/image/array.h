// HIP arrays (hipArray_t) and their channel formats.
#pragma once

#include "core/image/image.h"
#include "frontends/hip/api.h"

namespace heddle::hip {

/// The object behind a hipArray_t. A cubemap is an image with six layers, or a multiple of six if it is layered.
struct Array {
  std::shared_ptr<Image> image;
  hipChannelFormatDesc format;
  hipExtent extent;
  unsigned flags;
};

/// Creates an array on the current device. It has no handle until it is inserted into arrays().
std::shared_ptr<Array> make_array(const hipChannelFormatDesc& format, hipExtent extent, unsigned flags);
HandleTable<Array>& arrays();

std::shared_ptr<Image> find_image(hipArray_const_t handle, hipError_t code = hipErrorInvalidHandle);
bool is_array(const void* handle);

/// Refuses a format that no texture could sample.
TexelFormat to_texel_format(const hipChannelFormatDesc& format);

// Conversions between the runtime API's channel descriptors and the driver API's array formats.
hipChannelFormatDesc to_channel_format(hipArray_Format format, unsigned channels);
hipArray_Format to_array_format(const TexelFormat& format);

/// Destroys the device's arrays, for hipDeviceReset.
void forget_arrays(const Device& device);

}  // namespace heddle::hip
