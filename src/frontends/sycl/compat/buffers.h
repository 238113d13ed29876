// Memory that lies in a buffer, and is named by addresses that are reserved for it and cannot be read.
#pragma once

#include <cstddef>

namespace syclcompat::detail {

/// Null if that many addresses cannot be had.
void* allocate_in_buffer(size_t bytes);

/// False unless allocate_in_buffer gave this.
bool free_in_buffer(void* pointer);

}  // namespace syclcompat::detail
