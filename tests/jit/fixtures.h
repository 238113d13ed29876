// What the tests in this folder share.
#pragma once

#include <filesystem>
#include <string>

namespace heddle::jit {

/// A helper that is built beside the test program.
inline std::string built_file(const char* name) {
  return std::filesystem::canonical("/proc/self/exe").parent_path() / name;
}

}  // namespace heddle::jit
