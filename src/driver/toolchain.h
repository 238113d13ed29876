// What the driver's programs know about this installation.
#pragma once

#include <string>

#include "support/process.h"

namespace heddle::driver {

/// The release of HIP that Heddle's headers implement, as MAJOR.MINOR.PATCH.
std::string hip_version();

/// Build systems split this at the dash, and expect both parts.
std::string hip_version_with_build();

/// What any C or C++ compiler needs in order to use the host side of HIP's headers.
CommandLine platform_flags();

inline void append(CommandLine& command, const CommandLine& more) {
  command.insert(command.end(), more.begin(), more.end());
}

}  // namespace heddle::driver
