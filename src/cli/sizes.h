#pragma once

#include <cstdint>
#include <string>

namespace heddle::cli {

/// For people: "512 bytes", "1.5 MiB".
std::string readable_size(uint64_t bytes);

}  // namespace heddle::cli
