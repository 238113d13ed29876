// Names and writes the driver's output files.
#pragma once

#include <string>
#include <string_view>

#include "driver/invocation.h"

namespace heddle::driver {

/// The name of `source` with no folder and with another extension, as compilers name their outputs.
std::string output_name(const Input& source, const char* extension);

/// Where the result for `source` goes when the invocation does not link. "-" is standard output.
std::string output_path(const Invocation& invocation, const Input& source);

/// Writes a file, or standard output for "-".
void write_output(const std::string& path, std::string_view bytes);

}  // namespace heddle::driver
