// Texture references. Binding makes a texture object, and writes it into the reference's variable on the device.
#pragma once

#include "core/device/device.h"
#include "frontends/hip/api.h"

namespace heddle::hip {

/// Drops the bindings of a texture reference that is going away.
void forget_reference(const textureReference* reference);

/// Drops the texture bindings on the device, for hipDeviceReset.
void forget_texture_bindings(const Device& device);

}  // namespace heddle::hip
