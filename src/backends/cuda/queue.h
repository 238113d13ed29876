#pragma once

#include <memory>

#include "backends/cuda/fence.h"
#include "backends/cuda/host_calls.h"

namespace heddle::cuda {

/// One of the driver's streams.
std::shared_ptr<backend::Queue> create_queue(Context& context, Clock& clock, HostCalls& host_calls, int32_t priority);

}  // namespace heddle::cuda
