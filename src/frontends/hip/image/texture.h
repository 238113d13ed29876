// Texture and surface objects, in the runtime's spelling and the driver's.
#pragma once

#include "core/device/device.h"

namespace heddle::hip {

/// For hipDeviceReset.
void forget_textures(const Device& device);

}  // namespace heddle::hip
