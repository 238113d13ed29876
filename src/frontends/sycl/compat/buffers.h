// Allocations that are backed by a sycl::buffer, for SYCLCOMPAT_USM_LEVEL_NONE. Each is identified by a range of
// reserved addresses, which cannot be read or written.
#pragma once

#include <cstddef>

namespace syclcompat::detail {

/// Returns null if that many addresses cannot be reserved.
void* allocate_in_buffer(size_t bytes);

/// Returns false if `pointer` did not come from allocate_in_buffer.
bool free_in_buffer(void* pointer);

}  // namespace syclcompat::detail
