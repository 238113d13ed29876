#pragma once

#include <string_view>

namespace heddle {

/// The offset of the first bytes that look like a container's header, or npos. The container may be damaged or of any
/// version.
size_t find_container(std::string_view bytes);

}  // namespace heddle
