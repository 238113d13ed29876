// The heap from which all CPU devices allocate. Tiny blocks may share a page (slabs.h), and the rest get whole pages
// (page_heap.h).
//
// GPU programs get away with stepping a little outside their arrays. So allocations stay off the C heap, whose
// bookkeeping they would corrupt, and have mapped memory on both sides.
#pragma once

#include <cstddef>

#include "core/backend/allocator.h"

namespace heddle::cpu {

/// Touches no page. Throws out_of_memory.
std::byte* heap_allocate(MemoryKind kind, size_t size);
/// Takes the kind, address and size of one call of heap_allocate.
void heap_free(MemoryKind kind, std::byte* address, size_t size) noexcept;

/// Lets other processes map the block that holds the address, until it is freed.
backend::SharingToken heap_share(const std::byte* address);

}  // namespace heddle::cpu
