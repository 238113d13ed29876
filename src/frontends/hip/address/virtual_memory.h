// Address look-ups that cover the virtual memory API's mappings. The core's registry of allocations does not list
// mappings, because one copy may span several adjacent ones.
#pragma once

#include "core/memory/memory.h"
#include "core/queue/command.h"

namespace heddle::hip {

/// The allocation or virtual memory mapping that contains `address`, or null.
std::shared_ptr<const Allocation> find_memory(const void* address);

/// The core classes an address that it does not know as pageable. If `place` really lies in virtual memory mappings,
/// this checks its bounds and access rights, and records which device owns it.
void resolve_mapped(Place& place, const Extent& extent, bool is_written);

}  // namespace heddle::hip
