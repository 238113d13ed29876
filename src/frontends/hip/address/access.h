// One device's access to the memory of another's pools and graphs.
#pragma once

#include "core/device/device.h"
#include "frontends/hip/api.h"

namespace heddle::hip {

/// Checks what a program asks of a device's access to `owner`'s memory, and returns that device.
Device& check_access(const Device& owner, const hipMemAccessDesc& access);
void grant_access(Device& device, const Device& owner, hipMemAccessFlags flags);

}  // namespace heddle::hip
