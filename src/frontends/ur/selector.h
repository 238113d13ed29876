#pragma once

#include <cstdint>
#include <string_view>

namespace heddle::ur {

/// Whether a value of ONEAPI_DEVICE_SELECTOR selects the device with this index. Refuses one that is malformed.
bool selects(std::string_view selector, uint32_t device);

}  // namespace heddle::ur
