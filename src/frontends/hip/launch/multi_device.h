// Launches that span several devices.
#pragma once

#include <span>

#include "frontends/hip/api.h"

namespace heddle::hip {

/// Submits each launch to its own stream. No two of the streams may belong to the same device.
void launch_on_several(std::span<const hipLaunchParams> launches, unsigned flags, bool is_cooperative);

}  // namespace heddle::hip
