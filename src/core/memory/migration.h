// Hints about where managed memory should lie. They act only where a GPU's driver moves its pages.
#pragma once

#include "core/backend/allocator.h"
#include "core/queue/command.h"

namespace heddle {

/// For a queue of `runner`: moves the range to a device, or with null to the host. A plain marker if it cannot move.
Command make_prefetch(const Device& runner, const void* address, size_t size, Device* to);

/// The advice names a device, or with null the host.
void advise(const void* address, size_t size, backend::Advice advice, Device* named);

}  // namespace heddle
