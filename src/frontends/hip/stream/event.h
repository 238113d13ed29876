// Looks up and records events.
#pragma once

#include <memory>

#include "core/queue/event.h"
#include "core/queue/queue.h"
#include "frontends/hip/api.h"

namespace heddle::hip {

std::shared_ptr<Event> find_event(hipEvent_t handle, hipError_t code = hipErrorInvalidHandle);
void record_event(Queue& queue, hipEvent_t handle, bool is_external = false);

/// Destroys the device's events, for hipDeviceReset.
void forget_events(const Device& device);

}  // namespace heddle::hip
