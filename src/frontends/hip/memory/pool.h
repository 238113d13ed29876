// Memory pools, and allocation in stream order.
#pragma once

#include "core/device/device.h"

namespace heddle::hip {

/// Destroys the device's pools other than its default pool, for hipDeviceReset.
void forget_pools(const Device& device);

}  // namespace heddle::hip
