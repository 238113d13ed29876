#pragma once

#include <string>

namespace heddle {

/// A C++ name as its source spells it. Any other comes back as it is.
std::string demangle(const std::string& name);

}  // namespace heddle
