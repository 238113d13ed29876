// What the driver says about GPUs. Nothing here starts a context, which would cost time and memory on each of them.
#pragma once

#include <string>
#include <vector>

#include "backends/cuda/driver_types.h"
#include "core/device/device_info.h"

namespace heddle::cuda {

/// Both throw no_device if a query fails.
std::vector<cu::Device> list_gpus();
DeviceInfo read_device_info(cu::Device gpu, uint32_t driver_version);

/// Why Heddle cannot use the GPU. Empty if it can.
std::string unmet_requirement(cu::Device gpu, const DeviceInfo& info);

PeerLink read_peer_link(cu::Device gpu, cu::Device peer);

/// 90 for sm_90.
inline uint32_t architecture_of(const DeviceInfo& info) { return info.version_major * 10 + info.version_minor; }

}  // namespace heddle::cuda
