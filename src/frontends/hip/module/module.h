// Reads the file of a module that a program loads or links.
#pragma once

#include <string>

#include "frontends/hip/api.h"

namespace heddle::hip {

/// Refuses an empty path with hipErrorInvalidValue, and a file that cannot be read with hipErrorFileNotFound.
std::string read_module_file(const char* path);

}  // namespace heddle::hip
