// The core's copies and fills, as the narrower ones that the driver has. Queues and plans both build on this.
#pragma once

#include <functional>
#include <variant>
#include <vector>

#include "backends/cuda/driver_types.h"
#include "core/memory/transfer.h"

namespace heddle::cuda {

/// What lies wholly in host memory is the host's work: the driver would do it on the calling thread, and block that.
using Operation = std::variant<cu::Copy, cu::Fill, std::function<void()>>;

/// To be run in order. No copy or fill among them has a pitch above `max_pitch`.
std::vector<Operation> operations_for(const Copy& copy, size_t max_pitch);
std::vector<Operation> operations_for(const Fill& fill, size_t max_pitch);

/// Whether the driver knows nothing of this memory. That is so for another back end's too.
bool is_pageable(const Place& place);

}  // namespace heddle::cuda
