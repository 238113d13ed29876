// What the driver's programs know about this installation.
#pragma once

#include <string>
#include <string_view>

#include "support/process.h"

namespace heddle::driver {

/// The release of HIP that Heddle's headers implement, as MAJOR.MINOR.PATCH.
std::string hip_version();

/// Build systems split this at the dash, and expect both parts.
std::string hip_version_with_build();

/// What any C or C++ compiler needs in order to use the host side of HIP's headers.
CommandLine platform_flags();

// The prefix has clang in lib/heddle/llvm, and OpenMP in lib/heddle/openmp. Those hold copies in the self-contained
// archive, and are links to the system's folders in any other prefix. These paths may name files that are missing.

std::string clang();
std::string linker();

/// The folder with clang's own headers and compiler-rt.
std::string clang_resource_folder();

std::string openmp_header_folder();
std::string openmp_library_folder();

/// Whether any of `flags` begins with one of `prefixes`.
bool has_flag(const CommandLine& flags, std::initializer_list<std::string_view> prefixes);

inline void append(CommandLine& command, const CommandLine& more) {
  command.insert(command.end(), more.begin(), more.end());
}

}  // namespace heddle::driver
