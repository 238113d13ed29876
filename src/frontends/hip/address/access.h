// Gives one device access to the pool memory or graph memory of another.
#pragma once

#include "core/device/device.h"
#include "frontends/hip/api.h"

namespace heddle::hip {

/// Validates a request for access to `owner`'s memory, and returns the device that is to get the access.
Device& check_access(const Device& owner, const hipMemAccessDesc& access);
void grant_access(Device& device, const Device& owner, hipMemAccessFlags flags);

}  // namespace heddle::hip
