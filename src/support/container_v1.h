#pragma once

#include "support/container.h"

namespace heddle {

/// Reads the body of a version 1 container, and returns its modules in the current form.
std::vector<ModuleImage> convert_version_1(std::string_view body);

}  // namespace heddle
