// Texture and surface objects, for both the runtime API and the driver API.
#pragma once

#include "core/device/device.h"

namespace heddle::hip {

/// Destroys the device's texture and surface objects, for hipDeviceReset.
void forget_textures(const Device& device);

}  // namespace heddle::hip
