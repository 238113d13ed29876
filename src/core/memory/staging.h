#pragma once

#include <cstddef>
#include <memory>

namespace heddle {

/// Allocates pageable memory that holds a snapshot of a copy's source until the copy runs.
std::shared_ptr<std::byte[]> allocate_staging(size_t size);

}  // namespace heddle
