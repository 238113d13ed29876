// Memory pools, and allocation in stream order.
#pragma once

#include "core/device/device.h"

namespace heddle::hip {

/// For hipDeviceReset.
void forget_pools(const Device& device);

}  // namespace heddle::hip
