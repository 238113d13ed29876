// The parser of ONEAPI_DEVICE_SELECTOR.
#pragma once

#include <cstdint>
#include <string_view>

namespace heddle::ur {

/// Whether `selector` selects the device with index `device`. Refuses a malformed selector.
bool selects(std::string_view selector, uint32_t device);

}  // namespace heddle::ur
