// Memory that no pool keeps, and whose free a queue has yet to reach. It is the device's and not the queue's, so it
// goes back even if that queue is never used again.
#pragma once

#include <cstddef>
#include <memory>

#include "core/memory/memory.h"
#include "core/queue/fence.h"

namespace heddle {

/// Keeps the memory's storage until the fence, which Queue::record made, is seen to be done.
void defer_free(Allocation memory, std::shared_ptr<Fence> until);

/// For what kernels may be using, since they hold no references: keeps it until all that the device has so far is done.
void keep_for_pending_work(const Device& device, const std::shared_ptr<const void>& object);

/// Frees what is done, and returns how many of the device's bytes are still pending.
size_t finish_deferred_frees(const Device& device);
/// The same, but it asks only a bounded number of queues.
void finish_some_deferred_frees(const Device& device);

}  // namespace heddle
