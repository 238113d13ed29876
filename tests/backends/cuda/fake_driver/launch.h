// Turns a kernel launch into work for a stream or a graph.
#pragma once

#include "tasks.h"

namespace fake_cuda {

/// Checks the launch and copies its parameters.
Work kernel_work(const cu::KernelNode& node, bool is_cooperative);

}  // namespace fake_cuda
