// Stream-ordered frees of memory that does not return to a pool. Pending frees are listed per device, not per queue, so
// the memory is released even if its queue is never used again.
#pragma once

#include <cstddef>
#include <memory>

#include "core/memory/memory.h"
#include "core/queue/fence.h"

namespace heddle {

/// Frees the memory once the fence, which must come from Queue::record, is seen to be done.
void defer_free(Allocation memory, std::shared_ptr<Fence> until);

/// Keeps an object alive until the work submitted to the device so far is done. Kernels hold no references, so use this
/// for anything that they may be using.
void keep_for_pending_work(const Device& device, const std::shared_ptr<const void>& object);

/// Frees the memory whose fences are done, and returns how many of the device's bytes are still pending.
size_t finish_deferred_frees(const Device& device);
/// As finish_deferred_frees, but polls only a bounded number of queues, so it suits frequent calls.
void finish_some_deferred_frees(const Device& device);

}  // namespace heddle
