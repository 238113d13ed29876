// Hints about where managed memory should lie. They act only where a GPU's driver moves its pages.
#pragma once

#include "core/backend/allocator.h"
#include "core/queue/command.h"

namespace heddle {

/// Makes a command, for a queue of `runner`, that migrates the range to `to`, or to the host if that is null. The
/// command is a plain Marker if the range cannot migrate.
Command make_prefetch(const Device& runner, const void* address, size_t size, Device* to);

/// The advice is about the device `named`, or about the host if that is null.
void advise(const void* address, size_t size, backend::Advice advice, Device* named);

}  // namespace heddle
