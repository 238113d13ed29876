// The core's copies and fills, as the narrower ones that the driver has. Queues and plans both build on this.
#pragma once

#include <variant>
#include <vector>

#include "backends/cuda/driver_types.h"
#include "core/queue/command.h"

namespace heddle::cuda {

using Operation = std::variant<cu::Copy, cu::Fill>;

/// For what is not the host's work. To be run in order. No copy or fill among them has a pitch above `max_pitch`.
std::vector<Operation> operations_for(const Copy& copy, size_t max_pitch);
std::vector<Operation> operations_for(const Fill& fill, size_t max_pitch);

/// A HostCall, or a copy or fill that lies wholly in host memory, which the driver would do on the calling thread.
bool is_host_work(const Command& command);

/// For such a copy or fill.
void run_on_host(const Command& command);

/// Whether the driver knows nothing of this memory. That is so for another back end's too.
bool is_pageable(const Place& place);

}  // namespace heddle::cuda
