// Virtual memory. The registry does not list mappings, since a copy may run on from one into the next.
#pragma once

#include "core/memory/memory.h"
#include "core/queue/command.h"

namespace heddle::hip {

/// The allocation or the mapping of virtual memory that holds this byte, or null.
std::shared_ptr<const Allocation> find_memory(const void* address);

/// Checks a place that the core took for pageable against the mappings of virtual memory, and notes whose it is.
void resolve_mapped(Place& place, const Extent& extent, bool is_written);

}  // namespace heddle::hip
