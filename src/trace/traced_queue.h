#pragma once

#include <memory>

#include "core/backend/queue.h"
#include "core/queue/queue.h"

namespace heddle::trace {

/// Wraps `queue` in one that logs each command's submission, its waits for other queues, and its execution.
std::shared_ptr<backend::Queue> make_traced_queue(std::shared_ptr<backend::Queue> queue, Device& device,
                                                  QueueKind kind);

}  // namespace heddle::trace
