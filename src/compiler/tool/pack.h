// `heddle-kernelc pack`, which runs when a program is built (docs/reference/formats.md).
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace heddle::compiler {

struct PackOptions {
  bool relocatable = false;
  uint32_t warp_size = 0;
  bool sycl = false;
  /// For hipRTC, whose source has no lasting path. It identifies the source in place of a hash of the bitcode.
  std::string rtc_unit;
  std::string lowered_names_file;  // Gets a line for each of hipRTC's name expressions.
  std::string chip;                // The chip that inline assembly is for, if the build names one.
};

/// Makes a container from the bitcode of clang's device pass. It drops what nothing can use, and describes the rest, so
/// that the runtime never has to read bitcode. Throws compile_failed for a kernel that no device can run.
std::string pack(std::string_view bitcode, const PackOptions& options);

}  // namespace heddle::compiler
