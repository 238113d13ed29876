#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace heddle {

inline constexpr size_t kMaxFileBytes = size_t{2} << 30;

/// Both throw Status::system, naming the path and the cause. Reading also fails for a file of more than `most_bytes`.
std::string read_file(const std::string& path, size_t most_bytes = kMaxFileBytes);
void write_file(const std::string& path, std::string_view bytes);

}  // namespace heddle
