#pragma once

#include <memory>

#include "core/backend/queue.h"
#include "core/queue/queue.h"

namespace heddle::trace {

/// A queue that logs what is submitted to `queue`, what that waits for, and when it runs.
std::shared_ptr<backend::Queue> make_traced_queue(std::shared_ptr<backend::Queue> queue, Device& device,
                                                  QueueKind kind);

}  // namespace heddle::trace
