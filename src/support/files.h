#pragma once

#include <string>
#include <string_view>

namespace heddle {

/// Both throw Status::system, naming the path and the cause.
std::string read_file(const std::string& path);
void write_file(const std::string& path, std::string_view bytes);

}  // namespace heddle
