#pragma once

#include <cstddef>
#include <memory>

namespace heddle {

/// Pageable memory in which a copy's source waits for its turn.
std::shared_ptr<std::byte[]> allocate_staging(size_t size);

}  // namespace heddle
