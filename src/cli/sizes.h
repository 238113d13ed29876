// Formats sizes for messages.
#pragma once

#include <cstdint>
#include <string>

namespace heddle::cli {

/// For example, "512 bytes" or "1.5 MiB".
std::string readable_size(uint64_t bytes);

}  // namespace heddle::cli
