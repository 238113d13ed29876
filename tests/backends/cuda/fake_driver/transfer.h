// Turns copies and fills into work for a graph.
#pragma once

#include "tasks.h"

namespace fake_cuda {

/// Both functions check their arguments.
Work copy_work(const Context& context, const cu::Copy& copy);
Work fill_work(const Context& context, const cu::Fill& fill);

}  // namespace fake_cuda
