#pragma once

#include <memory>
#include <vector>

#include "core/backend/device.h"

namespace heddle::cuda {

/// Every NVIDIA GPU that is recent enough; at least one. Throws no_device with the cause.
std::vector<std::unique_ptr<backend::Device>> open_devices();

}  // namespace heddle::cuda
