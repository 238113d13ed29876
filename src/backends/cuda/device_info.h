#pragma once

#include "backends/cuda/driver_types.h"
#include "core/device/device_info.h"

namespace heddle::cuda {

/// Starts no context, which would cost time and memory on every GPU of the machine. Throws no_device.
DeviceInfo read_device_info(int ordinal, cu::Device& gpu);

/// 90 for sm_90.
inline uint32_t architecture_of(const DeviceInfo& info) { return info.version_major * 10 + info.version_minor; }

}  // namespace heddle::cuda
