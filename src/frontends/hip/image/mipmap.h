// Mipmapped arrays. Each level is an array of its own.
#pragma once

#include <vector>

#include "frontends/hip/image/array.h"

namespace heddle::hip {

/// The arrays of a mipmapped array's levels, largest first.
std::vector<std::shared_ptr<Array>> find_levels(hipMipmappedArray_const_t handle);

/// Destroys the device's mipmapped arrays, for hipDeviceReset.
void forget_mipmaps(const Device& device);

}  // namespace heddle::hip
