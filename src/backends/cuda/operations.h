// Lowers the core's copies and fills to the more limited ones that the driver has. Queues and plans both use this.
#pragma once

#include <variant>
#include <vector>

#include "backends/cuda/driver_types.h"
#include "core/queue/command.h"

namespace heddle::cuda {

using Operation = std::variant<cu::Copy, cu::Fill>;

/// Returns operations that must run in order, none with a pitch above `max_pitch`. Not for a command that is_host_work.
std::vector<Operation> operations_for(const Copy& copy, size_t max_pitch);
std::vector<Operation> operations_for(const Fill& fill, size_t max_pitch);

/// A HostCall, a LibraryCall that has no implementation for a GPU, or a copy or fill that lies wholly in host memory,
/// which the driver would do on the calling thread.
bool is_host_work(const Command& command);

/// Runs a LibraryCall, copy or fill that is_host_work.
void run_on_host(const Command& command);

/// Whether the driver does not know this memory, which includes another back end's.
bool is_pageable(const Place& place);

}  // namespace heddle::cuda
