#pragma once

#include <string>

#include "frontends/hip/api.h"

namespace heddle::hip {

/// Refuses an empty path, and one that cannot be read with hipErrorFileNotFound.
std::string read_module_file(const char* path);

}  // namespace heddle::hip
