#pragma once

#include <string_view>

namespace heddle {

/// Where the first thing that looks like a container's header starts, or npos. It may be damaged or of any version.
size_t find_container(std::string_view bytes);

}  // namespace heddle
