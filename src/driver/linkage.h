// Device code is linked when a kernel first runs, but it is the host's linker that must gather the objects which hold
// it. So each device symbol that an object defines or needs gets a host symbol, NAME.heddle_device.
#pragma once

#include <string>

#include "support/container.h"

namespace heddle::driver {

/// C++ text for the host pass to include, which gives the object those symbols and makes sure that it registers its
/// container. `unit_id` is the value of clang's -cuid.
std::string linkage_header(const ModuleImage& module, const std::string& unit_id);

}  // namespace heddle::driver
