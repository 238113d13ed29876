// Launches that span several devices.
#pragma once

#include <span>

#include "frontends/hip/api.h"

namespace heddle::hip {

/// One launch on each of several devices.
void launch_on_several(std::span<const hipLaunchParams> launches, unsigned flags, bool is_cooperative);

}  // namespace heddle::hip
