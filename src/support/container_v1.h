#pragma once

#include "support/container.h"

namespace heddle {

/// Reads the body of a container of version 1, and gives its modules as the current version has them.
std::vector<ModuleImage> convert_version_1(std::string_view body);

}  // namespace heddle
